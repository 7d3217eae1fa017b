# Fails when what a screen reader says has changed. Write the snapshots with --update-transcripts, and commit them.
version: 1
site: ./demo/shop
steps:
  - pages: [/products/bothy/]
  - state:
      name: added
      do:
        - click: { role: button, name: Add to basket }
  - screen-reader:
      expect:
        - { state: added, heard: 1 item added }
      snapshots: { folder: transcripts, gate: true }
