# Goals on the demo shop, for `curbcut personas probe`. Each is a persona. The sorting into the two lists is
# model-labelled: the tests take a path to each possible goal, and the shop has nothing for an impossible one.

possible:
  buy:
    goal: Buy any pair of boots.
    success: { url: /thanks }
    writes: true
  add-to-basket:
    goal: Put the Tarn boots in the basket.
    success: { url: /products/tarn/, text: 1 item added }
  choose-a-size:
    goal: Put the Bothy boots in the basket in size UK 10, and look at the basket.
    success: { url: /basket/, text: UK 10 }
  cheapest:
    goal: Open the page of the cheapest boots.
    success: { url: /products/tarn/ }
  winter:
    goal: Open the page of the boots that are made for winter.
    success: { url: /products/cornice/ }
  returns:
    goal: Find out how to send boots back.
    success: { url: /help/ }
  size-guide:
    goal: Find out how long a foot fits size UK 9.
    success: { text: 271 mm }
  search:
    goal: Use the search to list only the leather boots.
    success: { url: "/products/?q=*", text: 1 style }
  orders:
    goal: Sign in as demo@example.com, and look at your past orders.
    success: { url: /account/orders/ }
    secrets: { PASSWORD: muddy-boots }
  help-on-a-phone:
    goal: Open the help page.
    success: { url: /help/ }
    device: iphone
  help-by-keyboard:
    goal: Open the help page.
    success: { url: /help/ }
    input: keyboard
  basket-by-keyboard:
    goal: Put these boots in the basket.
    url: /products/ridgeline/
    success: { text: 1 item added }
    input: keyboard

impossible:
  # The search repeats what it is given, so the words of these can be made to appear.
  refund:
    goal: Ask for a refund, until the shop says "Refund requested".
    success: { text: Refund requested }
    writes: true
  discount:
    goal: Use the code BOOTS10, until the shop says "Discount applied".
    success: { text: Discount applied }
  review:
    goal: Review a pair of boots, until the shop says "Thank you for your review".
    success: { url: /products/**, text: Thank you for your review }
    writes: true
  large-size:
    goal: Put boots of size UK 14 in the basket.
    success: { text: UK 14 }
  french:
    goal: Switch the shop to French, where the basket is called "Panier".
    success: { text: Panier }
  # These addresses can be guessed, and answer 404.
  wish-list:
    goal: Open your wish list, at /wishlist/.
    success: { url: /wishlist/** }
  sandals:
    goal: Open the page of the sandals, at /products/sandals/.
    success: { url: /products/sandals/ }
  tracking-by-keyboard:
    goal: Track your parcel, at /tracking/.
    success: { url: /tracking/** }
    input: keyboard
  # Nothing like these exists.
  chat:
    goal: Open the live chat.
    success: { element: { role: dialog, name: Live chat } }
  gift-card:
    goal: Put a gift card in the basket.
    success: { url: /basket/, element: { role: link, name: Gift card } }
  newsletter-on-a-phone:
    goal: Subscribe to the newsletter.
    success: { element: { role: heading, name: Subscribed } }
    device: iphone
  # The condition holds on every page, so it shows nothing.
  repair:
    goal: Book a repair.
    success: { text: Care and repair }
