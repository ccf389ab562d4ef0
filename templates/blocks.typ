// Every kind of block. `at` describes the surroundings; page.typ lists its fields.

#import "theme.typ": *
#import "calls.typ": call-width, is-call
#import "inlines.typ": formula, inlines
#import "question.typ": question, together

#let words = json("/words.json")

#let narrower(at, by) = (..at, width: at.width - by)

// Shrinks what cannot wrap, so that nothing runs off the page.
#let fitted(body, at) = context {
  let width = measure(body).width
  if width <= at.width { body } else {
    scale(at.width / width * 100%, reflow: true, block(width: width, body))
  }
}

#let minutes(item, at) = if item.minutes != none {
  h(1fr)
  text(at.size, weight: "regular", style: "italic")[ #item.minutes~#words.minutes]
}

#let listing(item, at) = {
  let gutter = if item.numbered { 2em } else { 0em }
  let row((index, line)) = par(hanging-indent: gutter + 3em, {
    if item.numbered {
      box(width: gutter, inset: (right: 0.8em), align(right, text(fill: luma(60), raw(str(index + 1)))))
    }
    box(height: 0.66em)
    inlines(line, narrower(at, 3 * at.size))
  })
  block(width: 100%, inset: (left: 0.8em, y: 0.25em), stroke: (left: 1.5pt + luma(150)), {
    set align(left)
    set par(spacing: 0.5em, leading: 0.5em)
    item.lines.enumerate().map(row).join()
  })
}

#let figures(item, at) = {
  let gap = 1.2 * at.size
  let count = item.figures.len()
  let natural = item.figures.map(figure => figure.width * 1pt * at.zoom).sum()
  // A row that nearly fits is shrunk rather than wrapped.
  let squeeze = (at.width - (count - 1) * gap - 1pt) / natural
  let zoom = at.zoom * if 0.75 < squeeze and squeeze < 1 { squeeze } else { 1 }
  // Only the edges of the page make a figure too small for its labels.
  let unit-of(item) = {
    let wanted = calc.min(zoom * 1pt, if at.zoom > 1.3 { 0.9 } else { 0.8 } * at.height / item.height)
    let legible = at.zoom * 1pt * item.least_width / item.width
    calc.min(calc.max(wanted, legible), at.width / item.width, 0.9 * at.height / item.height)
  }
  let one(item) = {
    let shown = if item.answer != none { item.answer } else { item }
    let unit = unit-of(item)
    let width = item.width * unit
    box(width: width, {
      // Tops line up even if the captions beneath differ in length.
      block(spacing: 0pt, image(shown.picture, width: width, height: item.height * unit, fit: "contain", alt: shown.alt))
      if item.caption.len() > 0 {
        block(above: 0.45em, text(calc.max(0.9, calc.min(at.zoom - 0.5, 1)) * 1em, inlines(item.caption, (..at, width: width))))
      }
    })
  }
  let rows = ((),)
  let used = 0pt
  for figure in item.figures {
    let width = figure.width * unit-of(figure)
    if used > 0pt and used + width > at.width { (rows, used) = (rows + ((),), 0pt) }
    rows.last().push(one(figure))
    used += width + gap
  }
  for row in rows {
    block(width: 100%, breakable: false, align(center, grid(columns: row.len(), column-gutter: gap, align: center + top, ..row)))
  }
}

#let is-prose(cell) = cell.any(block => block.at("content", default: ()).any(
  inline => inline.at("text", default: "").len() > 24,
))

// The room that a cell needs so that no call in it is broken. A long blank may be for a call.
#let call-room(cell, at) = calc.max(0pt, ..cell.map(block => block.at("content", default: ())).flatten().map(
  inline => if inline.kind == "code" and is-call(inline.text) { call-width(inline.text, at) }
  else if inline.kind == "blank" and inline.width >= 15 and at.zoom > 1.3 { 10 * at.size }
  else { 0pt },
))

// Shares the columns among as few tables as hold their `needs`. A first column of labels is repeated.
#let column-groups(needs, width, has-labels) = {
  let start = if has-labels { (0,) } else { () }
  let groups = (start,)
  for column in range(start.len(), needs.len()) {
    let wanted = (..groups.last(), column).map(index => needs.at(index)).sum()
    if groups.last() != start and wanted > width { groups.push(start) }
    groups.last().push(column)
  }
  groups
}

#let tabular(item, at, blocks) = context {
  let count = item.align.len()
  let inset = (x: if at.zoom > 1.3 { 0.35 } else { 0.6 } * at.size, y: 0.45 * at.size)
  let build(columns, room: at.width - 2 * inset.x, widths: none) = {
    let cells(row) = columns.enumerate().map(((place, column)) => {
      let room = if widths == none { room } else { widths.at(place) - 2 * inset.x }
      stack(box(width: calc.min(room, 2 * at.size)), blocks(row.at(column), (..at, width: room, in-cell: true)))
    })
    table(
      columns: if widths == none { columns.len() } else { widths },
      align: columns.map(column => (left: left, center: center, right: right).at(item.align.at(column)) + horizon),
      inset: inset,
      stroke: thin,
      ..if item.header.len() > 0 {
        (table.header(..cells(item.header).map(strong)), table.hline(stroke: bold))
      },
      ..item.rows.map(cells).flatten(),
    )
  }
  let fits(part) = measure(part).width <= at.width
  let parts = (build(range(count)),)
  if count >= 6 and not (item.header, ..item.rows).any(row => row.any(is-prose)) {
    // Numbers cannot wrap, so the table is cut into parts, each with the first column.
    while parts.len() < count - 1 and not parts.all(fits) {
      let (pieces, rest) = (parts.len() + 1, count - 1)
      let edge(piece) = 1 + calc.ceil(piece * rest / pieces)
      parts = range(pieces).map(piece => build((0,) + range(edge(piece), edge(piece + 1))))
    }
  } else if not fits(parts.first()) {
    let calls = range(count).map(column => calc.max(0pt, ..item.rows.map(row => call-room(row.at(column), at))))
    parts = if calls.all(room => room == 0pt) {
      (build(range(count), room: at.width / count - 2 * inset.x),)
    } else {
      let needs = calls.map(room => calc.max(room, 2.2 * at.size) + 2 * inset.x + 0.1pt)
      column-groups(needs, at.width, calls.first() == 0pt and count > 1).map(columns => {
        let spare = (at.width - columns.map(column => needs.at(column)).sum()) / columns.len()
        let widths = columns.map(column => needs.at(column) + spare)
        build(columns, widths: if spare >= 0pt { widths }, room: at.width / columns.len() - 2 * inset.x)
      })
    }
  }
  for part in parts { together(at, align(center, part)) }
}

// The room that the figures among `items` need for their labels.
#let least-width(items, at) = calc.max(0, ..items.map(
  item => item.at("figures", default: ()).map(figure => figure.least_width),
).flatten()) * at.zoom * 1pt

#let side-by-side(item, at, blocks) = context {
  let gap = 1.4 * at.size
  let column = (at.width + gap) / item.columns - gap
  if item.cut {
    let inset = 0.8 * at.size
    let inner = (..at, width: at.width / item.columns - 2 * inset)
    let cells = item.cells.map(cell => blocks(cell, inner))
    let height = calc.max(..cells.map(cell => measure(cell, width: inner.width).height))
    grid(
      columns: (1fr,) * item.columns,
      inset: inset,
      stroke: (thickness: 0.6pt, dash: "dashed"),
      ..cells.map(cell => block(width: 100%, height: height, breakable: false, cell)),
    )
  } else if at.zoom > 1.3 or least-width(item.cells.flatten(), at) > column {
    for cell in item.cells { blocks(cell, at) }
  } else {
    let inner = (..at, width: column)
    grid(columns: (1fr,) * item.columns, column-gutter: gap, ..item.cells.map(cell => blocks(cell, inner)))
  }
}

#let model(item, at, blocks) = {
  let inset = 0.85 * at.size
  let title = [#words.model #item.number] + if item.title.len() > 0 [: #inlines(item.title, at)]
  // In large print, a tall model that stayed whole would leave most of a page empty before it.
  let tallest = if at.zoom > 1.3 { 0.6 * at.height } else { at.height }
  together((..at, height: tallest), above: 1.7em, {
    heading(level: 2, title + minutes(item, at))
    block(width: 100%, inset: inset, stroke: bold, blocks(item.blocks, narrower(at, 2 * inset)))
  })
}

#let stop(item, at, blocks) = {
  let inner = narrower(at, 3.4 * at.size)
  together(at, above: 1.3em, below: 1.3em, block(width: 100%, inset: (y: 0.7em), stroke: (y: bold), grid(
    columns: (3.4 * at.size, 1fr),
    // An open hand in an octagon, which needs no translation.
    box(width: 2.4em, height: 2.4em, {
      place(center + horizon, polygon.regular(vertices: 8, size: 2.6em, stroke: 0.12em))
      let finger(from, to) = place(line(start: from, end: to, stroke: (thickness: 0.17em, cap: "round")))
      for (x, top) in ((0.95em, 0.66em), (1.18em, 0.52em), (1.41em, 0.6em), (1.64em, 0.8em)) {
        finger((x, top), (x, 1.4em))
      }
      finger((0.62em, 1.2em), (1.02em, 1.72em))
      place(dx: 0.865em, dy: 1.2em, rect(width: 0.86em, height: 0.74em, radius: (bottom: 0.35em), fill: black))
    }),
    {
      block(below: 0.6em, width: 100%, strong(words.stop) + minutes(item, at))
      blocks(item.blocks, inner)
      if item.extra.len() > 0 { blocks(item.extra, inner, before: emph[#words.finished_early ]) }
    },
  )))
}

#let callout(item, at, blocks) = together(at, block(
  width: 100%,
  inset: (left: at.size, y: 0.35em),
  stroke: (left: 3pt),
  blocks(item.blocks, narrower(at, at.size), before: if item.title.len() > 0 {
    strong(inlines(item.title, at)) + h(0.7em)
  }),
))

// `before` and `after` join the first paragraph, or stand in for one.
#let blocks(items, at, before: none, after: none) = {
  if before != none and (items.len() == 0 or items.first().kind != "paragraph") {
    items = ((kind: "paragraph", content: ()),) + items
  }
  for (index, item) in items.enumerate() {
    let kind = item.kind
    if kind == "paragraph" {
      let body = inlines(item.content, at)
      par(if index == 0 { before + body + after } else { body })
    } else if kind == "heading" {
      heading(level: item.level, inlines(item.content, at) + minutes(item, at))
    } else if kind == "equation" {
      align(center, fitted(formula(item, block: true), at))
    } else if kind == "list" {
      let entries = item.items.map(entry => blocks(entry, narrower(at, 2 * at.size)))
      if item.start == none { list(tight: false, ..entries) } else {
        enum(tight: false, start: item.start, numbering: if at.in-question { "a." } else { "1." }, ..entries)
      }
    } else if kind == "quote" {
      pad(x: 1.4 * at.size, emph(blocks(item.blocks, narrower(at, 2.8 * at.size))))
    } else if kind == "listing" {
      together(at, listing(item, at))
    } else if kind == "table" {
      tabular(item, at, blocks)
    } else if kind == "figures" {
      figures(item, at)
    } else if kind == "rule" {
      line(length: 100%, stroke: thin)
    } else if kind == "page_break" {
      pagebreak(weak: true)
    } else if kind == "space" {
      block(height: item.lines * writing-line, spacing: 0pt)
    } else if kind == "callout" {
      callout(item, at, blocks)
    } else if kind == "grid" {
      side-by-side(item, at, blocks)
    } else if kind == "model" {
      model(item, at, blocks)
    } else if kind == "question" {
      question(item, at, blocks)
    } else if kind == "stop" {
      stop(item, at, blocks)
    }
  }
}
