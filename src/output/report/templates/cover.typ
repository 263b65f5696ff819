// The first page: the masthead, the favourites and what is most worth knowing.

#import "style.typ": *
#import "tables.typ": figures

#let shield = {
  let edge(..paint) = curve(
    ..paint,
    curve.move((0pt, 0pt)),
    curve.line((44pt, 0pt)),
    curve.line((44pt, 20pt)),
    curve.cubic((44pt, 37pt), (33pt, 48pt), (22pt, 54pt)),
    curve.cubic((11pt, 48pt), (0pt, 37pt), (0pt, 20pt)),
    curve.close(),
  )
  let chevron = ((22, 17), (39.7, 35.6), (34.6, 43.2), (22, 29.5), (9.4, 43.2), (4.3, 35.6))
  place(edge(fill: crimson, stroke: 5pt + white))
  place(polygon(fill: gold, ..chevron.map(((x, y)) => (x * 1pt, y * 1pt))))
  for (x, y) in ((7, 6), (31, 6), (19, 38)) {
    place(dx: x * 1pt, dy: y * 1pt, circle(radius: 3pt, fill: parchment))
  }
  place(edge(stroke: 1.1pt + ink))
}

// Lying flat about its middle, with the point to the right.
#let lance = {
  let piece(fill, ..points) = place(polygon(fill: fill, ..points.pos().map(((x, y)) => (x * 1pt, y * 1pt))))
  piece(navy, (52, 0), (76, 0), (67, 8), (72, 19), (61, 13.5), (51, 20))
  piece(ink, (-88, -1.8), (-68, -1.2), (-68, -6), (-59, -2.6), (84, -0.7), (84, 0.7), (-59, 2.6), (-68, 6), (-68, 1.2), (-88, 1.8))
  piece(gold, (81, 0), (85, -2.8), (97, 0), (85, 2.8))
}

#let arms = pdf.artifact(box(width: 180pt, height: 80pt, {
  for side in (100%, -100%) {
    place(dx: 90pt, dy: 42pt, scale(x: side, origin: top + left, rotate(-24deg, origin: top + left, lance)))
  }
  place(dx: 68pt, dy: 17pt, shield)
}))

#let flourish = pdf.artifact(grid(
  columns: (1fr, auto, 1fr),
  align: horizon,
  column-gutter: 7pt,
  line(length: 100%, stroke: 0.6pt + crimson),
  rotate(45deg, square(size: 4.5pt, fill: crimson)),
  line(length: 100%, stroke: 0.6pt + crimson),
))

#let masthead(report) = align(center, {
  set par(justify: false, leading: 0.3em)
  arms
  show title: set text(size: if report.title.clusters().len() > 30 { 23pt } else { 32pt }, weight: "semibold")
  block(above: 18pt, below: 15pt, title(plain(report.title)))
  block(below: 14pt, text(size: 12.5pt, style: "italic", fill: muted, report.subtitle))
  flourish
})

#let card(event, width) = {
  set par(justify: false)
  let (first, ..rest) = event.leaders
  align(center, {
    block(below: 9pt, text(size: 12pt, weight: "semibold", label(event.title, fill: crimson)))
    block(below: 7pt, height: 10pt, text(size: 14pt, weight: "semibold", fitted(first.name, width)))
    block(above: 11pt, below: 8pt, text(size: 25pt, fill: navy, first.figure))
    block(below: 14pt, text(size: 9pt, style: "italic", fill: muted, event.measure))
  })
  set text(size: 9.5pt)
  for leader in rest {
    block(above: 8pt, below: 4pt, height: 6.5pt, [#fitted(leader.name, width - 34pt) #h(1fr) #leader.figure])
    block(above: 0pt, height: 2.5pt, place(meter(leader.share, height: 2.5pt)))
  }
}

// Events that do not fit in one row take more, as even as can be.
#let cards(events) = layout(room => {
  let columns = calc.ceil(events.len() / calc.ceil(events.len() / calc.floor(room.width / 118pt)))
  let (gutter, inset) = (9pt, if columns > 3 { 8pt } else { 12pt })
  let width = (room.width + gutter) / columns - gutter
  let cell(event) = grid.cell(fill: parchment, stroke: (top: 1.5pt + crimson), card(event, width - 2 * inset))
  grid(columns: (width,) * columns, gutter: gutter, inset: (x: inset, y: 12pt), ..events.map(cell))
})

#let subhead(body) = block(above: 30pt, below: 14pt, sticky: true, width: 100%, {
  align(center, text(size: 13pt, weight: "semibold", label(body, fill: ink)))
})

#let contents = context {
  let sections = query(heading.where(level: 1)).filter(section => section.location().page() > 1)
  let entry(section) = block(above: 0pt, below: 7.5pt, link(section.location(), {
    section.body
    box(width: 1fr, inset: (x: 4pt), pdf.artifact(text(fill: faint.darken(25%), repeat(gap: 2.5pt)[.])))
    str(section.location().page())
  }))
  let thirds = sections.map(entry).chunks(calc.max(1, calc.ceil(sections.len() / 3)))
  text(size: 10pt, grid(columns: (1fr,) * 3, column-gutter: 20pt, ..thirds.map(array.join)))
}

// However much it holds, it stays on one page: it is set wider than the page, and shrunk to fit.
#let summary(report, part) = layout(room => {
  place(hide(heading(part.title)))
  let body(factor) = block(width: room.width / factor, {
    set align(left)
    v(22pt)
    masthead(report)
    if part.players != none {
      subhead[The players’ knights]
      figures(part.players)
    }
    if part.events != () {
      subhead(part.heading)
      cards(part.events)
    }
    if part.points != () { subhead[Worth knowing] }
    grid(
      columns: (24pt, 1fr),
      row-gutter: 15pt,
      ..part.points.enumerate(start: 1).map(((number, point)) => (
        text(size: 20pt, top-edge: 0.58em, fill: crimson, str(number)),
        text(size: 11.5pt)[#strong(plain(point.lead)) #plain(point.text)],
      )).flatten(),
    )
    subhead[Within]
    contents
  })
  let fit(factor) = calc.min(factor, 0.99 * (room.height / measure(body(factor)).height))
  // At the width of five cards it may lose a whole row of them, and so need to shrink far less.
  let factor = if part.events.len() > 4 { fit(0.8) } else { fit(1) }
  place(top + center, scale(100% * fit(factor), reflow: true, body(factor)))
})
