// How to mend what each of axe's rules finds. axe lists all that would satisfy it, `placeholder` and `role="none"`
// included. These give the remedy that serves people.

const named = (thing: string, how: string): string => `Give the ${thing} a name: ${how}.`
const BY_LABEL = "point aria-labelledby at its visible label or, if it has none, add an aria-label"
const contrast = (normal: number, large: number): string =>
  `Change the colour of the text or its background until their contrast is at least ${normal}:1, or ${large}:1 for large text (24px, or 18.7px bold).`
const topLevel = (element: string): string => `Move the ${element} out of the landmark that holds it.`
const onlyOne = (role: string, others: string): string => `Keep one ${role} landmark for the whole page. ${others}`
const uniqueId = (then: string): string => `Give each element an id of its own, and update ${then}.`
const NO_REFRESH = 'Remove <meta http-equiv="refresh">. Redirect on the server, or let people reload when they choose.'

export const FIXES: Readonly<Record<string, string>> = {
  accesskeys: "Give each accesskey a key of its own, or remove the attribute.",
  "area-alt": "Add an alt attribute to the <area> that says where its link leads.",
  "aria-allowed-attr": "Remove the ARIA attribute that this role does not support, or use the role that it belongs to.",
  "aria-allowed-role": "Remove the role, or use the HTML element that has this role by itself.",
  "aria-braille-equivalent":
    "Give the element an ordinary name or aria-roledescription beside its braille one, or remove the braille attribute.",
  "aria-command-name": named(
    "control",
    "put text in it that says what it does or, for an icon alone, add an aria-label",
  ),
  "aria-conditional-attr":
    "Remove the attribute. A native checkbox has its own checked state, and only the rows of a treegrid expand or have levels.",
  "aria-deprecated-role": "Replace the role with a current one, such as list for directory, or use a native element.",
  "aria-dialog-name": named("dialog", "point aria-labelledby at its heading"),
  "aria-hidden-body":
    "Remove aria-hidden from <body>. To shut out the page behind a dialog, open it with showModal() or make the rest inert.",
  "aria-hidden-focus":
    "If people need this content, remove aria-hidden. If not, hide it from the keyboard too, with inert, hidden or display: none.",
  "aria-input-field-name": named("field", BY_LABEL),
  "aria-meter-name": named("meter", BY_LABEL),
  "aria-progressbar-name": named("progress bar", BY_LABEL),
  "aria-prohibited-attr":
    "Put the words in the element as text, or give it a role that takes this attribute, such as img or group.",
  "aria-required-attr":
    "Add the state that the role needs, such as aria-checked, and keep it up to date. A native element does this for you.",
  "aria-required-children":
    "Give the items the roles that their container needs, such as option in a listbox, and move anything else out of it.",
  "aria-required-parent":
    "Put the element in the container that its role needs, such as a tab in a tablist, with no other role between them.",
  "aria-roledescription":
    "Remove aria-roledescription, or move it to an element that has a role, such as a button or a region.",
  "aria-roles": "Correct the role's spelling, or remove it. Abstract roles, such as widget, cannot be used.",
  "aria-tab-name": named(
    "tab",
    "put text in it that says what its panel holds or, for an icon alone, add an aria-label",
  ),
  "aria-text": 'Remove role="text", or move the links and controls out of the element.',
  "aria-toggle-field-name": named("toggle", BY_LABEL),
  "aria-tooltip-name": "Put the tooltip's text in it, and do not render it while it is empty.",
  "aria-treeitem-name": named("tree item", "put its text in it"),
  "aria-valid-attr-value":
    "Give the attribute one of its allowed values. An id that it refers to must exist in the same document or shadow root.",
  "aria-valid-attr": "Correct the spelling of the aria- attribute, or remove it.",
  "audio-caption": "Put a transcript of the recording beside it, or link to one there.",
  "autocomplete-valid":
    "Use one of HTML's autocomplete tokens that fits the field, such as email, given-name or postal-code.",
  "avoid-inline-spacing": "Remove !important from line-height, letter-spacing and word-spacing in the style attribute.",
  blink: "Remove the <blink> element. Make the text stand out by weight or colour instead.",
  "button-name": named("button", "put text in it that says what it does or, for an icon alone, add an aria-label"),
  bypass: "Wrap the page's own content in <main>, and start the page with a link that skips to it.",
  "color-contrast-enhanced": contrast(7, 4.5),
  "color-contrast": contrast(4.5, 3),
  "css-orientation-lock":
    "Remove the rotation from the orientation media query, and let the layout fit both portrait and landscape.",
  "definition-list":
    "Keep only groups of <dt> followed by <dd> in the <dl>, each in a <div> if you like. Move anything else out.",
  dlitem: "Wrap the <dt> and <dd> elements in a <dl>.",
  "document-title": "Add a <title> that says what this page is, and then which site it belongs to.",
  "duplicate-id-active": uniqueId("the labels and scripts that refer to it"),
  "duplicate-id-aria": uniqueId("the for and aria- attributes that refer to it"),
  "duplicate-id": uniqueId("whatever refers to it"),
  "empty-heading": "Put text in the heading, or remove it. For spacing, use CSS.",
  "empty-table-header":
    "Put text in the header that names its row or column, visually hidden if need be. If it heads nothing, make it a <td>.",
  "focus-order-semantics": "If the element does something, make it a <button> or a link. If not, remove its tabindex.",
  "form-field-multiple-labels": "Keep one <label> for the field. Attach any further text with aria-describedby.",
  "frame-focusable-content": 'Remove tabindex="-1" from the frame, so that the keyboard can reach what is in it.',
  "frame-tested": "Make the frame load, so that its content can be checked.",
  "frame-title-unique": "Give each frame a title that tells it from the others.",
  "frame-title": "Add a title attribute to the frame that says what it holds.",
  "heading-order": "Use the level just below that of the section's parent heading. Set the size with CSS.",
  "hidden-content": "Add a state to the recipe that shows this content, so that it is audited too.",
  "html-has-lang": 'Give the page\'s language on its root element, as in <html lang="en">.',
  "html-lang-valid": "Set lang on <html> to a BCP 47 language tag, such as en or pt-BR.",
  "html-xml-lang-mismatch": "Remove xml:lang from <html>, or give it the same value as lang.",
  "identical-links-same-purpose": "If the links lead to different things, word each so that it says which.",
  "image-alt":
    'Add an alt attribute that says what the image conveys or, in a link, where it leads. If it is only decoration, use alt="".',
  "image-redundant-alt": 'Use alt="", since the text beside the image already says the same.',
  "input-button-name": "Add a value attribute that says what the button does.",
  "input-image-alt": "Add an alt attribute that says what the button does, not what it looks like.",
  "label-content-name-mismatch":
    "Remove the aria-label or aria-labelledby, or start the name with the visible words, which people say to voice control.",
  "label-title-only":
    "Add a visible <label> whose for attribute is the field's id. A title or a description is not a label.",
  label:
    "Add a visible <label> whose for attribute is the field's id. Where the design has no room for one, add an aria-label.",
  "landmark-banner-is-top-level": topLevel("page's header"),
  "landmark-complementary-is-top-level": topLevel("<aside>"),
  "landmark-contentinfo-is-top-level": topLevel("page's footer"),
  "landmark-main-is-top-level": topLevel("<main>"),
  "landmark-no-duplicate-banner": onlyOne("banner", "Move any other <header> into its <main>, <section> or <article>."),
  "landmark-no-duplicate-contentinfo": onlyOne(
    "contentinfo",
    "Move any other <footer> into its <main>, <section> or <article>.",
  ),
  "landmark-no-duplicate-main": onlyOne("main", "Make any other a <section> or a <div>."),
  "landmark-one-main": "Wrap the page's own content, without the site's header and footer, in one <main>.",
  "landmark-unique": 'Give each landmark of this kind a name of its own, as in <nav aria-label="Breadcrumb">.',
  "link-in-text-block": "Underline the link, so that it stands out from the text around it without colour.",
  "link-name": named(
    "link",
    "put text in it that says where it leads, give its image an alt or, for an icon alone, add an aria-label",
  ),
  list: "Make each child of the list an <li> with no other role. Move anything else into an item, or out of the list.",
  listitem: "Make the <li> a direct child of a <ul> or <ol> that has no other role.",
  marquee: "Replace the <marquee> with text that stands still.",
  "meta-refresh-no-exceptions": NO_REFRESH,
  "meta-refresh": NO_REFRESH,
  "meta-viewport-large": "Remove maximum-scale from the viewport's <meta> tag, or raise it to 5.",
  "meta-viewport": "Remove user-scalable=no and maximum-scale from the viewport's <meta> tag.",
  "nested-interactive": "Move the inner control out, so that the two stand side by side.",
  "no-autoplay-audio": "Remove autoplay, or start muted. Add controls, so that people can stop the sound.",
  "object-alt": "Add an aria-label to the <object> that says what it holds.",
  "p-as-heading": "Make it a heading of the right level, and move its looks to CSS.",
  "page-has-heading-one": "Start the main content with an <h1> that says what the page is.",
  "presentation-role-conflict":
    "If the element is decoration, remove its tabindex and aria- attributes. If not, remove its presentational role or its empty alt.",
  region: "Put all content in a landmark: <header>, <nav>, <main>, <aside> or <footer>.",
  "role-img-alt":
    'Add an aria-label that says what the image conveys. If it is only decoration, replace the role with aria-hidden="true".',
  "scope-attr-valid": "Use scope only on a <th>, with the value row, col, rowgroup or colgroup.",
  "scrollable-region-focusable":
    'Add tabindex="0" to the element that scrolls, with role="region" and an aria-label that says what it holds.',
  "select-name": "Add a visible <label> whose for attribute is the <select>'s id. Its first option is not a label.",
  "server-side-image-map": "Replace ismap with ordinary links, or with a <map> whose areas each have an alt.",
  "skip-link": 'Point the link at the id of an element that exists and is visible, as in <main id="main">.',
  "summary-name": "Put text in the <summary> that says what it opens.",
  "svg-img-alt":
    'Add a <title> or an aria-label that says what the image conveys. If it is only decoration, replace the role with aria-hidden="true".',
  tabindex: "Set tabindex to 0, or remove it. Order the markup as the keyboard should meet it.",
  "table-duplicate-name": "Keep the <caption>, and remove the summary attribute that repeats it.",
  "table-fake-caption": "Move the table's title from its cell into a <caption>.",
  "target-size":
    "Make the target at least 24 by 24 pixels, with padding or a minimum size, or move its neighbours further away.",
  "td-has-header": 'Mark the cells that head columns and rows as <th scope="col"> and <th scope="row">.',
  "td-headers-attr": "List in headers only the ids of <th> cells in the same table. A simple table needs only scope.",
  "th-has-data-cells": "Give the header cells to head, correct its scope, or make it a <td>.",
  "valid-lang": "Set lang to a BCP 47 language tag, such as fr or zh-Hant.",
  "video-caption": 'Add a <track kind="captions"> that gives the speech and the sounds that matter.',
}
