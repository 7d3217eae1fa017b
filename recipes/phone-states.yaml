# What only shows on a phone, or after a tap. Each page is also audited as loaded.
version: 1
site: ./demo/shop
steps:
  - pages: [/products/tarn/]
  - device: iphone
  - state:
      name: menu
      do:
        - open: .menu-button
  - state:
      name: size guide
      do:
        - open: { role: button, name: Size guide }
  - axe
