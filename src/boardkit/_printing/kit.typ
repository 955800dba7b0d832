// A kit's PDF. All that a game or a user has written arrives as JSON, so none of it is markup.
#let kit = json(bytes(sys.inputs.kit))
#let drawn(picture) = image(bytes(picture.svg), format: "svg", width: picture.width * 1mm)
#let green = rgb("#2c5a4e")

#set document(title: kit.title)
#set page(width: kit.paper.at(0) * 1mm, height: kit.paper.at(1) * 1mm, margin: 16mm)
#set text(font: ("Helvetica", "Arial", "Liberation Sans", "Libertinus Serif"), size: 10.5pt)
#set text(fill: rgb("#2d2a26"), lang: kit.lang)
#set list(spacing: 0.9em)
#show heading: set text(fill: green)
#show heading.where(level: 1): set text(size: 22pt)
#show heading.where(level: 2): it => block(
  width: 100%, sticky: true, above: 1.5em, below: 0.8em, inset: (bottom: 3pt),
  stroke: (bottom: 1pt + green), it.body,
)

#let item(line) = {
  let words = {
    if line.mark != "" {
      box(fill: rgb("#ffe9ad"), radius: 2pt, inset: (x: 3pt), outset: (y: 2pt), text(8.5pt, line.mark))
      [ ]
    }
    line.text
  }
  if line.pictures.len() == 0 {
    words
  } else {
    block(sticky: true, below: 0.6em, words)  // on the same page as its pictures
    line.pictures.map(each => box(drawn(each))).join(h(2mm))
    [ ] + line.more
  }
}

#heading(level: 1, kit.title)
#kit.summary

#for section in kit.sections {
  heading(level: 2, section.title)
  list(..section.lines.map(item))
  for example in section.examples {
    block(breakable: false, width: 100%, align(center, {
      drawn(example)
      text(9pt, example.caption.join("\n"))
    }))
  }
}

// A front must start on a new sheet, or it would not lie opposite its back.
#metadata(none) <rules-end>
#context if kit.two_sided and calc.odd(locate(<rules-end>).page()) {
  page(align(bottom + right, text(8.5pt, kit.blank)))
}
#for each in kit.pages {
  page(margin: 0mm, drawn(each))
}
