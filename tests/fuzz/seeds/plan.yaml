version: 1
steps:
  - {id: open, action: open, url: "https://kiln.example/", check: "field('product.price') < 50", timeout: 2.5}
  - {id: down, action: scroll, pages: -0.5, optional: true}
  - {id: type, action: type, control: {role: textbox, name: "Note é", row: [a, "1"], nth: [1, 2]}, value: "{{secret:A}}\n"}
  - {id: drag, action: drag, control: {role: listitem, name: A}, to: {role: listitem, name: B}, value: after}
  - {id: point, action: click, value: "10,20", tab: side}
  - id: cart
    action: add_to_cart
    options: {Size: L}
    quantity: 2
