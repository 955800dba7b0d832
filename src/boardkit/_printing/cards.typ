// A page for each card, at its own size.
#for card in json(bytes(sys.inputs.kit)) {
  page(width: auto, height: auto, margin: 0mm, image(bytes(card.svg), format: "svg", width: card.width * 1mm))
}
