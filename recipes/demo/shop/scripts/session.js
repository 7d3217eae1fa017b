// The shop has no server, so its login is only a cookie. It protects nothing.

const COOKIE = "shop_session=demo"

export const isSignedIn = () => document.cookie.split("; ").includes(COOKIE)

export function signIn(email, password) {
  if (email.toLowerCase() !== "demo@example.com" || password !== "muddy-boots") return false
  document.cookie = `${COOKIE}; Path=/; SameSite=Lax`
  return true
}

export function signOut() {
  document.cookie = `${COOKIE}; Path=/; Max-Age=0`
}
