// Text within a paragraph. `at` describes the surroundings; page.typ lists its fields.

#import "theme.typ": *
#import "calls.typ": call-width, is-call
#import "sizes.typ": report, size-of

#let formula(item, block: false) = math.equation(
  eval(item.typst, mode: "math").body,
  block: block,
  alt: item.spoken,
)

// Prints nothing, but lets a screen reader say that a blank is here.
#let blank-mark = image(bytes("<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'/>"), alt: json("/words.json").blank)

// It grows to hold its answer. The sheet has no answer, and takes the size from the key.
#let blank(item, answer, at, ruled: true) = context {
  let answer = text(fill: answer-ink, answer)
  let size = size-of(item, () => {
    let width = calc.max(item.width * 0.6 * at.size, measure(answer).width + 0.6 * at.size)
    let height = measure(answer, width: calc.min(width, at.width)).height + 2pt
    (width: width, height: calc.max(1.3 * at.size, height))
  })
  box(width: calc.min(size.width, at.width), height: size.height, {
    report(item, size)
    if ruled { place(bottom, dy: 2.2pt, line(length: 100%, stroke: thin)) }
    place(center + if ruled { bottom } else { horizon }, if at.answers { answer } else { blank-mark })
  })
}

// Lets a word that is wider than a line wrap.
#let long-word = regex("\\S{40,}")
#let wrappable(text) = if text.len() < 40 { text } else {
  text.replace(long-word, word => word.text.clusters().chunks(10).map(array.join).join("\u{200B}"))
}

#let inlines(items, at) = for item in items {
  let kind = item.kind
  if kind == "text" {
    // The font sets an arrow hard against its neighbours, as in A→C.
    wrappable(item.text).split("→").map(piece => [#piece]).join(box(inset: (x: 0.12em))[→])
  } else if kind == "code" {
    // Nor should a name such as `01-play` break at its hyphen.
    let is-name = item.text.len() < 24 and " " not in item.text and not at.in-cell
    if is-name or is-call(item.text) and call-width(item.text, at) <= at.width { box(raw(item.text)) } else { raw(wrappable(item.text)) }
  } else if kind == "math" {
    // A short formula stays on one line.
    if item.tex.len() < 24 { box(formula(item)) } else { formula(item) }
  } else if kind == "emphasis" {
    emph(inlines(item.content, at))
  } else if kind == "strong" {
    strong(inlines(item.content, at))
  } else if kind == "link" {
    link(item.url, inlines(item.content, at))
  } else if kind == "break" {
    linebreak()
  } else if kind == "blank" {
    blank(item, inlines(item.answer, at), at, ruled: not (at.in-cell and items.len() == 1))
  }
}
