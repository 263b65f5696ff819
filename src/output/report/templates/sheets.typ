// What is written on at the table: brackets, group grids and match cards.
#import "style.typ": *

// The number of a match, by which a later line refers to its loser.
#let badge(number) = box(width: 10pt, height: 10pt, radius: 5pt, fill: faint.lighten(40%), {
  align(center + horizon, text(size: 6.5pt, number))
})

// A bracket from left to right. A line with no name is there to be written on.
#let bracket(part) = layout(room => {
  let step = if part.rows > 16 { 17pt } else { 20pt }
  let width = calc.min(room.width / (part.columns.len() + 0.2), 130pt)
  set text(size: if width < 75pt { 8pt } else { 9.5pt })
  let top = if part.titles.any(((_, length)) => length != "") { 25pt } else { 15pt }
  block(breakable: false, width: 100%, height: part.rows * step + top + 4pt, {
    for (column, lines) in part.columns.enumerate() {
      let (x, reach) = if column == 0 { (0pt, 1.2 * width) } else { ((column + 0.2) * width, width) }
      let (round, length) = part.titles.at(column)
      place(dx: x + 4pt, text(size: 0.92em, label(fitted(round, reach - 6pt))))
      place(dx: x + 4pt, dy: 11pt, text(size: 0.92em, style: "italic", fill: muted, length))
      for own in lines {
        let y = top + (own.row + 0.75) * step
        let corner = (own.joins - own.row) * step
        place(dx: x, dy: y, curve(stroke: 0.6pt + muted, curve.line((reach, 0pt)), curve.line((reach, corner))))
        let room = reach - 8pt - 6pt * own.score.len() - if own.number == "" { 0pt } else { 8pt }
        // A bye is at the right, clear of the hint under the line above.
        let written = if own.name == none { h(100fr) + text(style: "italic", fill: muted)[bye] } else { marked(own.marked, fitted(own.name, room)) }
        place(dx: x + 4pt, dy: y - 10pt, box(width: reach - 7pt, height: 6.5pt, align(bottom, {
          written
          h(1fr)
          strong(own.score)
        })))
        if own.hint != "" { place(dx: x + 4pt, dy: y + 0.1 * step, text(size: 0.35 * step, fill: muted, fitted(own.hint, reach - 18pt))) }
        if own.number != "" { place(dx: x + reach - 11.5pt, dy: y + corner - 5pt, badge(own.number)) }
      }
    }
  })
})

// One group: a row and a numbered column for each knight, and a square for each match.
#let group(own, width) = {
  let knights = own.rows.len()
  let square = calc.min(30pt, (width - 112pt) / knights)
  let name = width - knights * square - 26pt
  set text(size: 9pt)
  let result(value) = if value == none { table.cell(fill: faint)[] } else {
    text(size: if square < 28pt or value.clusters().len() > 6 { 6.5pt } else { 7.5pt }, par(leading: 0.25em, value))
  }
  let row((number, row)) = (
    [#box(width: 11pt, text(fill: muted, str(number)))#marked(row.name.marked, fitted(row.name.text, name - 17pt))],
    ..row.squares.map(result),
    strong(row.points),
  )
  table(
    columns: (name,) + (square,) * knights + (26pt,),
    rows: (15pt, 21pt),
    align: (x, _) => horizon + if x == 0 { left } else { center },
    inset: (x, _) => (x: if x == 0 { 3pt } else { 0pt }, y: 0pt),
    stroke: (_, y) => if y > 0 { 0.5pt + muted },
    table.header(
      text(weight: "semibold", label(own.title, fill: crimson)),
      ..range(1, knights + 1).map(number => text(fill: muted, str(number))),
      text(fill: muted)[Pts],
    ),
    ..own.rows.enumerate(start: 1).map(row).flatten(),
  )
}

// `items` in rows of `columns`, none of which is broken between pages.
#let tiled(items, columns, gutter, draw) = for row in items.chunks(columns) {
  block(breakable: false, spacing: gutter, layout(room => {
    let width = (room.width + gutter) / columns - gutter
    grid(columns: (width,) * columns, column-gutter: gutter, ..row.map(item => draw(item, width)))
  }))
}

#let groups(part) = {
  let is-small = part.groups.len() > 1 and part.groups.first().rows.len() <= 4
  tiled(part.groups, if is-small { 2 } else { 1 }, 12pt, group)
}

#let match-card(card, width) = block(width: 100%, inset: 8pt, fill: parchment, stroke: (top: 1.2pt + crimson), {
  set par(justify: false, leading: 0.4em)
  let boxes = card.boxes * 24pt + (card.boxes - 1) * 2pt
  let side(own) = (
    {
      block(spacing: 4pt, context {
        let player = if own.name.marked { text(size: 9pt, fill: muted)[ #fitted(own.name.aside, 44pt)] }
        let room = width - boxes - 56pt - measure(player).width
        text(weight: "semibold", marked(own.name.marked, fitted(own.name.text, room)))
        player
      })
      if own.needs != "" { block(spacing: 4pt, text(size: 9pt, plain(own.needs))) }
    },
    own.chance,
    stack(dir: ltr, spacing: 2pt, ..(rect(width: 24pt, height: 19pt, fill: white, stroke: 0.5pt + muted),) * card.boxes),
  )
  block(below: 7pt, text(size: 9pt, grid(
    columns: (auto, 1fr),
    column-gutter: 8pt,
    label(card.title, fill: crimson),
    align(right, text(fill: muted, plain(card.note))),
  )))
  grid(
    columns: (1fr, 26pt, boxes),
    align: (left + horizon, right + horizon, horizon),
    gutter: 6pt,
    ..card.sides.map(side).flatten(),
  )
})

#let cards(part) = tiled(part.cards, 2, 9pt, match-card)
