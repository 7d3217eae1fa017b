/** Whether the classes or other marks of a control that has no words suggest a deletion or a sign-out. */
export const isDestructiveIcon = (marks: string): boolean =>
  /trash|delete|remove|destroy|log.?out|sign.?out/i.test(marks)
