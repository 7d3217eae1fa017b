import { text } from "node:stream/consumers"
import { linksTo, NAMELESS, page, redirect, serve } from "./sites.ts"

export const ROOMS = ["/attic", "/cellar", "/garage", "/garden", "/hall", "/kitchen", "/porch", "/study"]
export const PASSWORD = "open-sesame-41"
export const FOUR_AT_ONCE = { limits: { concurrency: 4 } }

export const LOGIN_FIELDS =
  '<p><label>User <input id="user" name="user"></label></p>' +
  '<p><label>Password <input id="password" name="password" type="password"></label></p>' +
  '<p><button id="go" style="height:30px">Sign in</button></p>'
export const loginForm = (action = "/login") => page(`<form method="post" action="${action}">${LOGIN_FIELDS}</form>`)

/** A page as a member sees it. Its mark is an item of a closed menu. */
export const memberPage = (body = NAMELESS) => page(`<a id="account" hidden>Account</a>${body}`)

export const credentials = (user = "qa", password = PASSWORD) => [
  { type: { selector: "#user", text: user } },
  { type: { selector: "#password", text: password } },
  { click: "#go" },
]
export const signIn = (options = {}) => ({
  auth: { url: "/login", do: credentials(), signedIn: "#account", ...options },
})

export const formOf = async ({ response }) => Object.fromEntries(new URLSearchParams(await text(response.req)))

export const cookie = (name, value, more = {}) => ({
  name,
  value,
  domain: "127.0.0.1",
  path: "/",
  expires: -1,
  httpOnly: true,
  secure: false,
  sameSite: "Lax",
  ...more,
})
export const storageState = (...cookies) => JSON.stringify({ cookies, origins: [] })

/**
 * A site whose rooms are for members, who sign in at /login or hold the cookie `sid=saved`.
 *
 * - `signedOut` is the answer to anyone else.
 * - `endsAfter` lists the counts of rooms served at which every login ends.
 * - `rotatesEvery` replaces the cookie on each Nth answer. Whoever then sends the old one is signed out.
 * - `routes` are asked first, and are also told the `user`.
 */
export async function club({ signedOut = redirect("/login"), endsAfter = [], rotatesEvery = 0, routes = {} } = {}) {
  const sessions = new Map([["saved", "qa"]])
  const counts = { issued: 0, rooms: 0, answers: 0 }
  const issue = (user) => {
    const sid = `session-${++counts.issued}`
    sessions.set(sid, user)
    return { "set-cookie": `sid=${sid}; Path=/; HttpOnly` }
  }

  async function answer(request, user) {
    const route = routes[request.path]
    if (route) return typeof route === "function" ? route({ ...request, user }) : route
    if (request.path === "/login") return loginForm()
    if (request.path !== "/" && !ROOMS.includes(request.path)) return { status: 404 }
    if (!user) return signedOut
    if (request.path === "/") return memberPage(linksTo(...ROOMS))
    if (endsAfter.includes(++counts.rooms)) sessions.clear()
    return memberPage()
  }

  const site = await serve(async (request) => {
    if (request.path === "/login" && request.method === "POST") {
      const { user, password } = await formOf(request)
      return password === PASSWORD ? { status: 303, headers: { location: "/", ...issue(user) } } : loginForm()
    }
    const sid = /\bsid=([^;]+)/.exec(request.headers.cookie ?? "")?.[1]
    const user = sessions.get(sid)
    const rotates = user && rotatesEvery > 0 && ++counts.answers % rotatesEvery === 0 && sessions.delete(sid)
    const fresh = rotates ? issue(user) : {}
    const given = await answer(request, user)
    if (given === null) return null
    const reply = typeof given === "string" ? { body: given } : given
    return { ...reply, headers: { ...reply.headers, ...fresh } }
  })
  const signIns = () => site.requests.filter(({ method }) => method === "POST").length
  return { ...site, sessions, signIns }
}
