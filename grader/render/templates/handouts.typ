// Everything from users arrives as JSON strings, which Typst shows as they are and never evaluates.
#let class = json(bytes(sys.inputs.class))
#set document(title: class.title)
#set page(paper: "a4", margin: 1.9cm)
#set text(size: 10.5pt)

#let rich(spans) = for (style, words) in spans {
  if style == "break" { parbreak() } else if style == "line" { linebreak() }
  else if style == "strong" { strong(words) } else if style == "em" { emph(words) }
  else if style == "code" { raw(words) } else { words }
}

#let data-table(problem, rows) = table(
  columns: 3, align: right, inset: (x: 5pt, y: 3pt), stroke: (x: none, y: 0.3pt + luma(190)),
  table.header(..("Row", ..problem.headings).map(strong)), ..rows.flatten(),
)

#for paper in class.papers {
  set page(header: text(size: 9pt, fill: luma(90))[#class.title #h(1fr) #paper.name #h(1em) *#paper.student*])
  for problem in paper.problems {
    pagebreak(weak: true)
    heading(level: 1, problem.title)
    rich(problem.story)
    if problem.rows.len() > 0 {
      let plot = image(bytes(problem.plot), format: "svg", width: 9.5cm, alt: problem.alt)
      if problem.rows.len() <= 25 {
        grid(columns: (1fr, auto), column-gutter: 1em, data-table(problem, problem.rows), plot)
      } else {
        align(center, plot)
        set text(size: 8.5pt)
        for part in problem.rows.chunks(120) {
          grid(columns: (1fr,) * 3, gutter: 1em, ..part.chunks(calc.ceil(part.len() / 3)).map(rows => data-table(problem, rows)))
        }
      }
    } else {
      table(columns: 3, stroke: (x: none, y: 0.3pt + luma(190)), ..problem.figures.flatten())
    }
    par(text(size: 9pt, problem.provenance))
    block(fill: luma(243), inset: 7pt, width: 100%, problem.note)
    for question in problem.questions {
      block(breakable: false, above: 1.3em, grid(
        columns: (1fr, 4.5cm), column-gutter: 1em, align: (left, bottom),
        [*#raw(question.id)* #rich(question.text) #text(fill: luma(90), question.note)
          #for (letter, words) in question.options [\ #h(1em) #letter;. #rich(words)]],
        line(length: 100%, stroke: 0.4pt),
      ))
    }
  }
}
