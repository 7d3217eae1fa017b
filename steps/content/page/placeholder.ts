// Names that were never written for a reader: https://www.w3.org/WAI/WCAG22/Techniques/failures/F30

/** What a script or a template leaves behind when it fails. */
export const isUnrendered = (text: string): boolean =>
  /^(\[object \w+\]|\{\{[^{}]+\}\}|\$\{[^{}]+\}|<%=?[^%]+%>)$/.test(text)

/** A missing value in JavaScript, which may as well be a page's topic. */
export const isMissingValue = (text: string): boolean => /^(undefined|null|NaN)$/.test(text)

export const isFiller = (text: string): boolean =>
  /^(lorem ipsum dolor\b.*|(insert|add|enter|your) (\w+ )?(title|heading|text|label) here|(\w+ )?(title|heading|text|label) goes here)\W*$/i.test(
    text,
  )

export const isPageFile = (text: string): boolean => /^[\w./:%~-]+\.(x?html?|php|aspx?|jsp)$/i.test(text)
