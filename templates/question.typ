// A question with its choices and answer box. `blocks` is the function in blocks.typ.

#import "theme.typ": *
#import "sizes.typ": report, size-of

#let words = json("/words.json")

// Stays on one page, unless no page could hold it. Hanoi Lab's `reusable` lays a body out once for
// a whole class, so counters and queries within it see nothing of the document.
#let together(at, body, ..options) = context {
  let whole = reusable(body, at.width, at.height - 4 * at.size)
  block(width: 100%, breakable: whole == none, ..options, if whole == none { body } else { whole })
}

#let choices(item, at, blocks) = {
  let indent = 3 * at.size
  let mark(choice) = {
    let marked = choice.correct
    let shape = box(
      width: 0.8em,
      height: 0.8em,
      radius: if item.several { 1pt } else { 50% },
      stroke: 0.6pt,
      fill: if marked { answer-ink },
    )
    place(dy: -0.06em, if marked { figure(shape, alt: words.right_answer) } else { shape })
  }
  let row((index, choice)) = (
    mark(choice),
    numbering("a.", index + 1),
    blocks(choice.content, (..at, width: at.width - indent)),
  )
  grid(columns: (indent / 2, indent / 2, 1fr), row-gutter: 0.75em, ..item.choices.enumerate().map(row).flatten())
}

#let scheme(item, at, blocks) = text(if at.zoom > 1 { 1em } else { 0.88em }, fill: answer-ink, blocks(item.scheme, at))

// Where there is no box to hold the marking scheme, the sheet leaves the room that it takes in the key.
#let scheme-room(item, at, blocks) = context {
  let body = scheme(item, at, blocks)
  let size = size-of(item, () => (width: at.width, height: measure(body, width: at.width).height))
  block(
    width: 100%,
    height: size.height,
    above: 0.8em,
    breakable: false,
    report(item, size, too-tall: size.height > at.height) + place(block(width: at.width, body)),
  )
}

// The box grows to hold its answer. The sheet has no answer, and takes the size from the key.
#let answer-box(item, at, blocks) = context {
  let inset = 0.55 * at.size
  let width = at.width - 2 * inset
  let inner = (..at, width: width)
  let answer = text(fill: answer-ink, blocks(item.answer, inner)) + scheme(item, inner, blocks)
  let size = size-of(item, () => {
    let needed = measure(answer, width: width).height + 2 * inset
    let wanted = calc.min(item.lines * writing-line * calc.sqrt(at.zoom), at.height - 4 * at.size)
    (width: at.width, height: calc.max(needed, wanted))
  })
  block(
    width: 100%,
    height: size.height,
    above: 0.7em,
    inset: inset,
    radius: 3pt,
    stroke: thin,
    breakable: false,
    report(item, size, too-tall: size.height > at.height) + place(block(width: width, answer)),
  )
}

// Less than `items` can take, found without laying them out.
#let least-height(items, at) = at.size * items.map(item => {
  if item.kind == "table" { 1.5 * (item.rows.len() + 1) } else { 1 }
}).sum(default: 0)

#let question(item, at, blocks) = {
  let indent = 1.9 * at.size
  let inner = (..at, width: at.width - indent, in-question: true)
  let number = box(width: 0pt, move(dx: -indent, box(width: indent, strong[#item.number.])))
  let points = if item.points != none {
    emph[ (#item.points_in_words.replace(" ", "\u{A0}"))]
  }
  let response = {
    if item.choices.len() > 0 { choices(item, inner, blocks) }
    if item.lines > 0 { answer-box(item, inner, blocks) }
    else if item.scheme.len() > 0 or item.size != none { scheme-room(item, inner, blocks) }
  }
  if least-height(item.prompt, at) <= at.height {
    return together(at, above: 1.4em, below: 1.4em, pad(left: indent, {
      blocks(item.prompt, inner, before: number, after: points)
      response
    }))
  }
  // Typst would lay out one block of many pages again for each page, so each part stands alone.
  let parts = (blocks(item.prompt.slice(0, 1), inner, before: number, after: points),)
  parts += item.prompt.slice(1).map(part => blocks((part,), inner))
  if response != none { parts.push(response) }
  for (index, part) in parts.enumerate() {
    let gap(is-outer) = if is-outer { 1.4em } else { 0.9em }
    together(at, above: gap(index == 0), below: gap(index == parts.len() - 1), sticky: index == 0, pad(left: indent, part))
  }
}
