# The conda package. scripts/release builds the program, and then runs rattler-build on this.

package:
  name: hanoi-lab
  version: ${{ env.get("HANOI_VERSION") }}

source:
  path: ${{ env.get("HANOI_FILES") }}

build:
  script:
    - if: unix
      then:
        - mkdir -p "$PREFIX/bin"
        - cp hanoi "$PREFIX/bin/"
      else:
        - copy hanoi.exe "%LIBRARY_BIN%\"
  dynamic_linking:
    binary_relocation: false

requirements:
  run:
    - rust ==${{ env.get("HANOI_RUST") }}
    - rust-src ==${{ env.get("HANOI_RUST") }}
    - jupyterlab >=4.4,<5
    # The linkers of macOS and Windows need libraries that only Apple and Microsoft may hand out.
    - if: linux
      then: gcc

about:
  summary: Teach recursion with the Tower of Hanoi
  license: MIT OR Apache-2.0
  license_file: [LICENSE-MIT, LICENSE-APACHE, LICENSE-CC-BY]
