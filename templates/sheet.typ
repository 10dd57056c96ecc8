// Everything arrives as JSON. Only problem text and instructions, which pandoc has escaped, are evaluated as markup.
#let sheet = json(bytes(sys.inputs.sheet))
#let labels = sheet.labels
#let markup(source) = eval(source, mode: "markup", scope: (sect: sym.inter, horizontalrule: line(length: 100%)))
#let grey = luma(95)
#let faces = if sheet.language == "ko" { ("Pretendard",) } else { ("Libertinus Serif", "Pretendard") }

#set document(title: sheet.title, date: none)
#set text(font: faces, size: if sheet.language == "ko" { 10pt } else { 11pt }, lang: sheet.language)
#set par(leading: 0.72em, spacing: 0.9em)
#show math.equation: set text(font: ("New Computer Modern Math", "Pretendard"), size: 11pt)
#show math.equation.where(block: false): box
#show raw: set text(font: ("DejaVu Sans Mono", "Pretendard"), size: 1.02em)
#set table(stroke: 0.4pt + grey, inset: 5pt)
#set page(
  paper: "a4",
  margin: (x: 22mm, top: 20mm, bottom: 22mm),
  footer: context text(font: "Pretendard", size: 8pt, fill: grey)[
    #sheet.title · #if sheet.version != "" [#labels.version #sheet.version · ]#sheet.id #sheet.name #h(1fr) #counter(page).display("1 / 1", both: true)
  ],
)

#let caption(body) = text(font: "Pretendard", size: 8.5pt, fill: grey, body)
// Boxed, so that it is not read as part of the formula after it.
#let item-label(label) = box(stroke: 0.4pt + grey, radius: 2pt, inset: (x: 3.5pt), outset: (y: 2.5pt), strong(label))
#let blank(width) = box(width: width, stroke: (bottom: 0.4pt + grey))

#grid(
  columns: (1fr, auto),
  column-gutter: 1em,
  align: bottom,
  text(font: "Pretendard", size: 18pt, weight: "bold", sheet.title),
  {
    caption(sheet.total)
    if sheet.version != "" {
      h(1em)
      box(stroke: 0.9pt, radius: 2pt, inset: (x: 6pt), outset: (y: 4pt), text(font: "Pretendard", size: 12pt, weight: "bold")[#labels.version #sheet.version])
    }
  },
)
#v(-2pt)
#line(length: 100%, stroke: 0.9pt)
#caption(labels.name) #h(0.4em) #if sheet.name == "" { blank(45mm) } else { sheet.name }
#h(2em) #caption(labels.id) #h(0.4em) #sheet.id
#if sheet.due != "" [#h(1fr) #caption(labels.due) #h(0.4em) #sheet.due]

#if sheet.instructions != "" {
  show heading: set text(font: "Pretendard", size: 11pt)
  block(width: 100%, above: 1.3em, stroke: (left: 1.5pt), inset: (left: 9pt, y: 3pt), markup(sheet.instructions))
}

#let rules = if sheet.on_paper { sheet.rules } else { sheet.rules + sheet.typing }
#block(width: 100%, fill: luma(245), inset: 9pt, radius: 2pt, {
  set text(size: 0.86em)
  set par(spacing: 0.72em, leading: 0.6em)
  show math.equation: set text(size: 9.5pt)
  [*#labels.how* #h(0.5em) #rules.map(markup).join(" ")]
  if sheet.conventions.len() > 0 [#parbreak() *#labels.conventions* #h(0.5em) #sheet.conventions.map(markup).join(" ")]
})

#let part-block(part) = block(breakable: false, above: 1.1em, grid(
  columns: (2.9em, 1fr, auto),
  column-gutter: (0pt, 1em),
  row-gutter: 0.8em,
  item-label(part.label),
  {
    markup(part.text)
    if part.note != "" [ #emph(part.note)]
    for choice in part.choices {
      block(above: 0.75em, grid(columns: (1.8em, 1fr), [#choice.letter.], markup(choice.text)))
    }
  },
  caption(part.points),
  [],
  grid.cell(colspan: 2, if part.long {
    rect(width: 100%, height: 85mm, stroke: 0.4pt + grey, radius: 2pt)
  } else {
    v(if part.choices.len() > 0 { 0mm } else { 9mm })
    align(right, [#caption(labels.answer) #h(0.5em) #box(width: 52mm, height: 9mm, baseline: 3mm, stroke: 0.4pt + grey, radius: 2pt)])
  }),
))

#for problem in sheet.problems {
  block(sticky: true, above: 1.7em, text(font: "Pretendard", size: 11.5pt, weight: "bold")[#problem.number. #h(0.3em) #problem.title])
  block(sticky: true, width: 100%, markup(problem.text))
  for part in problem.parts { part-block(part) }
}
