# Audits the demo shop. README.md lists the defects that are planted in it.
version: 1
name: demo-shop
site: ./shop # A folder is served on loopback. For your own site, give its address.
steps:
  - auth:
      url: /sign-in/
      do:
        - type: { label: Email, text: demo@example.com }
        - type: { label: Password, text: "${SHOP_PASSWORD:-muddy-boots}" }
        - click: { role: button, name: Sign in }
      signedIn: "#account-menu"
  - crawl # Follow the links from the home page.
  - device: [desktop, iphone]
  - state:
      name: size guide
      pages: [/products/tarn/]
      do:
        - open: { role: button, name: Size guide }
  - state:
      name: search
      pages: [/]
      devices: [desktop]
      do:
        - type: { label: Search, text: boots }
        - wait: { role: listbox }
  - axe # Check each view against WCAG 2.2 AA and axe's best practices.
  - keyboard # Walk each view with the Tab key.
  - visual # Measure contrast from pixels, and try zoom, reflow and text spacing.
  - content # Check languages, names, tables and media.
  - screen-reader: # Note what is said at each defect, and expect this to be announced.
      expect:
        - { flow: buy, stage: added, heard: 1 item added }
  - flow:
      name: buy
      url: /products/bothy/
      devices: [desktop]
      stages:
        - name: added
          do:
            - click: { role: button, name: Add to basket }
        - name: ordered
          do:
            - goto: /checkout/
            - type: { label: Full name, text: Demo }
            - type: { label: Email, text: demo@example.com }
            - type: { label: Address, text: 1 Hill Road }
            - type: { label: Postcode, text: AB1 2CD }
            - click: { role: button, name: Place order }
      success: { url: /thanks }
  - gate: { failOn: serious } # Exit with 2 if a violation is serious or critical.
  - report: [html] # Write report.html beside results.json.
