// Selectors of the fields whose values are kept from reports, histories and models.

/** A page that shows a password changes its field's type, and leaves `autocomplete`. */
export const PASSWORD_FIELD = ':is([type=password i], [autocomplete*="-password" i])'

/** Also one-time codes and payment cards: https://html.spec.whatwg.org/#autofill-field */
export const SECRET_FIELD =
  'input:is([type=password i], [autocomplete*="password" i], [autocomplete*="one-time-code" i], [autocomplete*="cc-" i])'
