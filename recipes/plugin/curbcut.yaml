# A check of your own, beside axe.
version: 1
name: house-style
site: ../demo/shop
plugins: [./house-style.mjs]
steps:
  - pages: [/help/]
  - axe
  - short-headings: { maxWords: 3 }
