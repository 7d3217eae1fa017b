# An application behind a login, as a member sees it.
# The shop's password is muddy-boots: set SHOP_PASSWORD. A variable's value reaches no report.
version: 1
site: ./demo/shop
steps:
  - auth:
      url: /sign-in/
      do:
        - type: { label: Email, text: demo@example.com }
        - type: { label: Password, text: "${SHOP_PASSWORD}" }
        - click: { role: button, name: Sign in }
      signedIn: "#account-menu" # If the login is lost, the run signs in again.
  - pages: [/account/, /account/orders/]
  - axe
