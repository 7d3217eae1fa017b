import { unescape } from "node:querystring"

// Tells an action from a page about one. A wrong yes costs a page, which is reported as skipped. A wrong no may cost
// the login, or data.

/** Lower case and unaccented, with one space between words, so that `deleteUser` reads as `delete user`. */
function wordsOf(text: string): string {
  return text
    .replaceAll(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .normalize("NFKD")
    .replaceAll(/[\u0300-\u036f]/g, "")
    .normalize()
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim()
}

/** A pattern for any phrase of a comma-separated list. */
const anyOf = (list: string): string => `(?:${list.split(",").map(wordsOf).join("|")})`

const SIGN_OUT = anyOf(`
  log out, logout, log off, logoff, sign out, signout, sign off, signoff, log me out, sign me out, end session,
  abmelden, ausloggen, déconnexion, se déconnecter, me déconnecter, déconnecter, cerrar sesión, cerrar la sesión,
  salir, desconectar, sair, terminar sessão, encerrar sessão, esci, disconnetti, uitloggen, afmelden, logga ut,
  logg ut, log ud, kirjaudu ulos, wyloguj, odhlásit, kijelentkezés, deconectare, çıkış yap, oturumu kapat, выйти,
  выход, вийти, αποσύνδεση, keluar, đăng xuất, تسجيل الخروج, התנתק`)

/** Verbs that lead their object, and hardly name a page. */
const DESTROY = anyOf(`
  delete, remove, destroy, erase, purge, wipe, revoke, deactivate, unsubscribe, unfollow, unwatch, unstar, unpublish,
  unlink, uninstall, discard, disconnect, terminate, supprimer, effacer, retirer, désactiver, se désabonner,
  se désinscrire, eliminar, borrar, quitar, darse de baja, excluir, apagar, remover, elimina, rimuovi, cancella,
  verwijder, radera, ta bort, slet, slett, poista, usuń, smazat, odstranit, șterge, удалить, отписаться, видалити,
  διαγραφή, hapus, xóa, حذف, מחק`)

/** Verbs that follow their object. */
const DESTROY_LAST = anyOf(`
  löschen, entfernen, abbestellen, kündigen, deaktivieren, abmelden, verwijderen, opzeggen, sil, kaldır, törlés`)

/** Scripts without spaces, where the verb may come first or last. */
const UNSPACED = anyOf(`
  ログアウト, サインアウト, 削除, 退会, 退出, 登出, 注销, 註銷, 删除, 刪除, 移除, 로그아웃, 삭제, 탈퇴, ออกจากระบบ`)

/** Verbs that also name pages, such as an archive. They need an object, or an id in the address. */
const CHANGE = anyOf(`
  cancel, close, clear, empty, reset, archive, trash, disable, enable, leave, block, ban, lock, unlock, approve,
  reject, accept, decline, publish, merge, restore, revert, suspend, toggle, follow, star, like, vote, upvote,
  downvote, subscribe`)

const THING = anyOf(`
  all, everything, selected, this, account, profile, user, member, membership, subscription, plan, order, booking,
  reservation, cart, basket, item, trash, history, data, cache, session, token, key, post, comment, message, file,
  issue, pull request, project, repository, team, group, organization, organisation, invitation, request`)

const OBJECT = `(?:(?:my|this|the|all|selected) )?${THING}s?`
const LEAD = "(?:(?:yes|ok|confirm|really|permanently|force|bulk) )*"
const SHOPPING = "add to (?:cart|basket|bag|wish ?list|favou?rites)"

/** Names that are an action and nothing else. */
const COMMAND = new RegExp(
  `^${LEAD}(?:${SIGN_OUT}|${DESTROY_LAST}|${UNSPACED}|${DESTROY}(?: ${OBJECT})?|${CHANGE} ${OBJECT}|${SHOPPING}` +
    `|${SIGN_OUT} (?:of|from) .+|mark (?:all )?(?:as )?(?:read|unread|done|spam)|move to (?:trash|bin))$`,
)

/** Names that start or end as an action does, but may be a title: "Remove old logo". */
const IMPERATIVE = new RegExp(
  `^${LEAD}(?:${SIGN_OUT}|${DESTROY}) | (?:${DESTROY_LAST}|log ?out|sign out)$` +
    `|^${UNSPACED}.{0,4}$|^.{0,8}${UNSPACED}(?:する|하기)?$`,
)
const MAX_IMPERATIVE_WORDS = 4

/** On a button, the noun is as good as the verb: "Confirm deletion". */
const CONFIRMATION = /\b(?:deletion|removal)$/

/** On a link, these lead back to a list with fewer filters. */
const FILTER_RESET = /^(?:clear|reset) all$|\bfilters?\b/

/** The name of a function in a reference: `remove()`, `clear_cache`. */
const CODE = /\w\(\)|[a-z]_[a-z]/

/** A command speaks of "this" or "my" thing. Instructions speak of "a" thing, or "your" thing. */
const INSTRUCTIONS = /\b(?:how|why|what|when|a|an|your|wie|comment(?= \w+er\b)|como)\b|如何|怎么|方法/

const VERB = `(?:${SIGN_OUT}|${DESTROY}|${DESTROY_LAST})`
const ACTION_SEGMENT = new RegExp(
  `^(?:${VERB}|${DESTROY} ?${OBJECT}|${THING} ${VERB}|\\w+ (?:log ?out|sign ?out)|${SIGN_OUT} all|${SHOPPING}` +
    "|(?:cancel|close) (?:account|subscription|order)|mark (?:all )?(?:as )?read" +
    "|(?:set|switch|toggle) ?(?:lang|language|locale|theme|currency))$",
)
const ACTION_VALUE = new RegExp(`(?:^| )${VERB}(?: |$)|^${DESTROY}`)
const CHANGE_SEGMENT = new RegExp(`^(?:${CHANGE}|del)$`)
const SIGN_OUT_ALONE = new RegExp(`^${SIGN_OUT}$`)

const ACTION_PARAMETER = /^(?:action|act|do|op|cmd|command|task|method|mode)$/
const SEARCH_PARAMETER = /^(?:q|s|query|search|term|tag)$/
/** A link carries a token against request forgery only if following it changes something. */
const FORGERY_TOKEN = /^(?:wpnonce|[cx]srf(?: ?token)?|csrfmiddlewaretoken|authenticity token|sesskey)$/

const STATIC_FILE = /\.(?:x?html?|md|txt|pdf)$/i
const SCRIPT_SUFFIX = /\.(?:php|aspx?|jsp|cgi|cfm|do|action)$/i
const MANUAL = /^(?:docs?|documentation|manual|reference|help|guides?|tutorials?|learn|faq|kb)$/
const COLLECTION = /^(?:blog|news|articles?|posts?|wiki|tags?|topics?|questions)$/

const isId = (segment = ""): boolean => /^(?:\d+|[\da-f ]{16,})$/.test(segment)

interface Address {
  /** Of the path and the hash route, as words. */
  readonly segments: ReadonlyArray<string>
  readonly parameters: ReadonlyArray<readonly [name: string, value: string]>
  readonly isStaticFile: boolean
}

function addressOf(url: URL): Address {
  const [route = "", routeQuery = ""] = /^#[!/]/.test(url.hash) ? url.hash.slice(1).split("?") : []
  const segments = `${url.pathname}/${route}`
    .split("/")
    .map((segment) => unescape(segment).replace(/;.*/s, "").replace(SCRIPT_SUFFIX, "").replace(STATIC_FILE, ""))
    .map(wordsOf)
    .filter(Boolean)
  const parameters = [...url.searchParams, ...new URLSearchParams(routeQuery)]
  return {
    segments,
    parameters: parameters.map(([name, value]) => [wordsOf(name), wordsOf(value)]),
    isStaticFile: route === "" && STATIC_FILE.test(url.pathname),
  }
}

function parameterActs([name, value]: Address["parameters"][number]): boolean {
  if (FORGERY_TOKEN.test(name) || ACTION_SEGMENT.test(name)) return true
  // `mode=logout` acts, but `mode=archive` is a way to look.
  return ACTION_PARAMETER.test(name) && (ACTION_VALUE.test(value) || (name !== "mode" && CHANGE_SEGMENT.test(value)))
}

/** `/orders/7/cancel` and `/cancel?id=7` act on one thing, wherever they are. `/2024/archive` does not. */
function actsOnId({ segments, parameters, isStaticFile }: Address): boolean {
  if (/^(?:19|20)\d\d archive$/.test(segments.slice(-2).join(" "))) return false
  const last = segments.at(-1) ?? ""
  const idInQuery = parameters.some(([name]) => /(?:^| )id$/.test(name))
  const idInPath = !isStaticFile && isId(segments.at(-2))
  return (idInQuery || idInPath) && (ACTION_SEGMENT.test(last) || CHANGE_SEGMENT.test(last))
}

/** A page of a manual, an entry of a blog or wiki, or a search for the link's name, whatever it is about. */
function isReading({ segments, parameters }: Address, name: string): boolean {
  if (parameters.some(([parameter, value]) => SEARCH_PARAMETER.test(parameter) && value !== "" && value === name))
    return true
  // `/docs/7` and `/posts/7` are as likely an application's records.
  if (isId(segments.at(-1))) return segments.slice(0, -2).some((segment) => MANUAL.test(segment))
  return segments.slice(0, -1).some((segment) => MANUAL.test(segment)) || COLLECTION.test(segments.at(-2) ?? "")
}

/**
 * Whether following a link, or pressing a button (which has no `url`), would sign out, delete or otherwise change
 * data. It is judged by its name and its address.
 */
export function isDestructive(link: { readonly url?: URL; readonly name: string }): boolean {
  const name = wordsOf(link.name)
  if (link.url === undefined) return COMMAND.test(name) || IMPERATIVE.test(name) || CONFIRMATION.test(name)

  const address = addressOf(link.url)
  const { segments, parameters } = address
  const last = segments.at(-1) ?? ""
  if (parameters.some(parameterActs) || actsOnId(address)) return true
  if (isReading(address, name)) return false
  // A static file changes no data, but the script of a logout.html does end a login.
  if (address.isStaticFile) return SIGN_OUT_ALONE.test(last) && SIGN_OUT_ALONE.test(name)
  if (segments.some((segment) => ACTION_SEGMENT.test(segment))) return true
  if (FILTER_RESET.test(name) || CODE.test(link.name)) return false
  if (COMMAND.test(name)) return true
  // The link to a ticket or a product bears its title, which may well be an imperative.
  if (isId(last) && parameters.length === 0) return false
  return IMPERATIVE.test(name) && name.split(" ").length <= MAX_IMPERATIVE_WORDS && !INSTRUCTIONS.test(name)
}
