// The page: its size, head and foot, and the title with the lines for names.

#import "theme.typ": *
#import "blocks.typ": blocks

#let words = json("/words.json")
#let papers = (letter: (8.5in, 11in), a4: (210mm, 297mm))

#let name-line(field) = {
  grid(
    columns: (auto, 1fr),
    column-gutter: 0.5em,
    align: bottom,
    strong(field.label),
    // One height for every script, so that no name moves the rest of its page.
    block(width: 100%, stroke: (bottom: thin), outset: (bottom: 2.5pt), text(top-edge: 0.6em, field.value)),
  )
  if field.duty != "" {
    block(above: 0.6em, text(0.8em, style: "italic", field.duty))
  }
}

#let joined(..parts) = parts.pos().filter(part => part != "").join(" · ", default: "")

#let course-line(data) = if data.course != none { joined(data.course.name, data.course.date) }

// The room for a score, and the version's letter.
#let quiz-boxes(quiz, size) = {
  let labelled(label, width, side, body) = block(
    width: width,
    height: 4.2 * size,
    inset: 0.45 * size,
    stroke: bold,
    radius: 3pt,
    place(top + left, text(calc.max(0.82 * size, size - 2pt), label)) + place(bottom + side, body),
  )
  let boxes = (labelled(words.score, 7.5 * size, right, text(1.3 * size)[\/ #quiz.total]),)
  if quiz.letter != none {
    let width = (1.6 + 2.7 * quiz.letter.len()) * size
    boxes.push(labelled(words.version, width, center, text(3.2 * size, strong(quiz.letter))))
  }
  grid(columns: boxes.len(), column-gutter: 0.6 * size, ..boxes)
}

// The course goes in the top margin and the logo beside the title, so they move nothing down a
// page that its author has filled.
#let masthead(data, size) = {
  let logo = if data.course != none { data.course.logo }
  let indent = if logo == none { 0pt } else { logo.width * 1pt + size }
  if data.large_print and (data.course != none or data.quiz != none) {
    let boxes = if data.quiz != none { quiz-boxes(data.quiz, size) }
    block(below: 1em, grid(columns: (1fr, auto), column-gutter: 1em, course-line(data), boxes))
  }
  let title = text(size + 10pt, heading(level: 1, data.title))
  block(below: 0.8em, inset: (left: indent), if data.quiz == none or data.large_print { title } else {
    grid(columns: (1fr, auto), column-gutter: 1em, align: left + bottom, title, quiz-boxes(data.quiz, size))
  })
  // The strip has one height, so that the label on a key moves nothing.
  block(width: 100%, above: 0pt, below: 1.2em, stroke: (bottom: bold), inset: (bottom: 0.55em), {
    if logo != none {
      let shape = (width: logo.width * 1pt, height: logo.height * 1pt)
      place(bottom + left, dy: 1pt, image(logo.picture, ..shape, fit: "contain", alt: logo.alt))
    }
    let subtitle = joined(data.subtitle, if data.quiz == none { "" } else { data.quiz.summary })
    pad(left: indent, grid(
      columns: (1fr, 9em),
      align: (left + bottom, right + bottom),
      block(box(height: 0.7em) + emph(subtitle)),
      block(height: 0.7em, text(
        fill: if data.edition == "key" { answer-ink } else { black },
        strong(data.edition_name),
      )),
    ))
  })
  if data.fields.len() > 0 {
    let wide = data.fields.len() == 2
    block(above: 1.7em, below: 1.5em, grid(
      columns: if wide { (2fr, 1fr) } else { (1fr, 1fr) },
      column-gutter: 1.8em,
      row-gutter: 1.2em,
      ..data.fields.map(name-line),
    ))
  }
}

#let pages(data) = {
  let (width, height) = papers.at(data.paper)
  let size = if data.large_print { large-size } else { normal-size }
  let small = if data.large_print { size } else { 0.82 * size }
  let margin = if data.large_print { (..margin, top: 26mm, bottom: 24mm) } else { margin }
  set text(font: text-font, size: size, hyphenate: false)
  set par(leading: 0.58em, spacing: 0.9em)
  set block(spacing: 0.9em)
  set page(
    width: width,
    height: height,
    margin: margin,
    // These read their words for themselves. If they took them from `data`, each student's pages
    // would have a style of their own, and Typst could reuse nothing from one sheet to the next.
    header: context text(small, {
      let data = json("/margins.json")
      let is-first = counter(page).get().first() == 1
      if not data.large_print { if is-first { course-line(data) } else { emph(data.title) } }
      h(1fr)
      data.name
      if data.quiz != none and data.quiz.letter != none and not is-first {
        h(1em) + strong[#words.version #data.quiz.letter]
      }
    }),
    footer: context text(small, {
      let data = json("/margins.json")
      if data.code != "" [#words.version #text(font: code-font, 0.85em, data.code)]
      h(1fr)
      strong(data.edition_name)
      h(1fr)
      [#words.page #counter(page).display()]
    }),
  )
  show heading.where(level: 1): set text(size + 10pt)
  show heading.where(level: 2): set text(size + 2.5pt)
  show heading.where(level: 2): set block(above: 1.4em, below: 0.65em)
  show heading.where(level: 3): set text(size)
  show heading.where(level: 3): set block(above: 1.25em, below: 0.7em)
  show raw: set text(font: code-font, size: if data.large_print { 1.12em } else { 1.03em })
  show link: underline
  set list(indent: 0.3em, spacing: 0.7em)
  set enum(indent: 0.1em, spacing: 0.7em)

  masthead(data, size)
  blocks(data.blocks, (
    // False for the sheet, whose data holds no answers, only their sizes.
    answers: data.edition != "sheet",
    size: size,
    zoom: size / normal-size,
    width: width - 2 * margin.x,
    height: height - margin.top - margin.bottom,
    in-question: false,
    in-cell: false,
  ))
}
