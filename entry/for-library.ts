/** The executable's one argument when the library starts it. */
export const FOR_LIBRARY = "--for-library"
