export const isWeb = ({ protocol }: URL): boolean => protocol === "http:" || protocol === "https:"
