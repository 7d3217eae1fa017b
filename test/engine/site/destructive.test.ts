import { expect, test } from "vitest"
import { isDestructive } from "../../../engine/site/destructive.ts"

const judge = (address, name) => isDestructive({ url: new URL(address, "https://shop.example"), name })

test.for([
  ["/logout", ""],
  ["/users/sign_out", "Ann"],
  ["/Account/LogOff.aspx", ""],
  ["/logout;jsessionid=1", ""],
  ["/#/logout", ""],
  ["/logout.html", "Log out"],
  ["/wp-login.php?action=logout", ""],
  ["/index.php?title=Special:UserLogout&sesskey=1", ""],
  ["/?logout", ""],
  ["/posts/3/delete", "🗑"],
  ["/posts/delete/3", ""],
  ["/deleteUser.php?id=3", ""],
  ["/user_delete.php", ""],
  ["/docs/12/delete", "Delete"],
  ["/wiki/Home?action=_delete", ""],
  ["/list.html?do=remove", ""],
  ["/orders/7/cancel", "Cancel"],
  ["/shop?add-to-cart=7", ""],
  ["/post.php?post=1&_wpnonce=abc", "Bin"],
  ["/unsubscribe/abc", "here"],
  ["/set-language/de", "Deutsch"],
])("the address %s is an action", ([address, name]) => {
  expect(judge(address, name)).toBe(true)
})

const ACTIONS = [
  "Sign out",
  " LOG\u00a0OUT → ",
  "Log out (ann)",
  "Logout",
  "Sign out of all devices",
  "Delete",
  "Delete…",
  "Delete my account",
  "Remove from cart",
  "Yes, delete it",
  "Revoke token",
  "Cancel subscription",
  "Empty trash",
  "Mark all as read",
  "Abmelden",
  "Konto löschen",
  "Se déconnecter",
  "Supprimer le compte",
  "Cerrar sesión",
  "Uitloggen",
  "Wyloguj się",
  "Çıkış Yap",
  "Выйти",
  "Удалить файл",
  "ログアウト",
  "アカウントを削除",
  "退出登录",
  "로그아웃",
  "Delete comment",
  "Remove Ann",
]

test.for(ACTIONS)("a link or a button named %j is an action, wherever it leads", (name) => {
  expect([judge("/x", name), isDestructive({ name })]).toEqual([true, true])
})

test.for([
  ["/docs/sql-delete.html", "DELETE"],
  ["/sql-revoke.html", "REVOKE"],
  ["/ddl-drop.html", "Dropping a table"],
  ["/library/os.html#os.remove", "remove()"],
  ["/auth/default.html#logout", "logout()"],
  ["/docs/Web/JavaScript/Operators/delete", "delete"],
  ["/docs/api/logout", "Logout"],
  ["/help/delete-account", "Delete account"],
  ["/help/articles/360001", "Delete my account"],
  ["/how-to-delete-your-account", "How to delete your account"],
  ["/delete-a-repository", "Delete a repository"],
  ["/blog/remove-stains", "Remove stains"],
  ["/wiki/Delete", "Delete"],
  ["/acme/shop/issues/7", "Remove old logo"],
  ["/acme/shop/commit/da39a3ee5e6b4b0d3255bfef95601890afd80709", "Delete unused code"],
  ["/search?q=delete", "delete"],
  ["/archive/2024", "Archive"],
  ["/2024/archive", "Archive"],
  ["/?mode=archive", "Archive"],
  ["/password/reset", "Reset password"],
  ["/cancellation", "Cancellation policy"],
  ["/deleted", "Deleted items"],
  ["/removals", "Removals"],
  ["/blogout", "Blog outline"],
  ["/del/mar", "Del Mar"],
  ["/posts/3", "Cancel"],
  ["/posts/3?action=edit", "Edit"],
  ["/?lang=de", "Deutsch"],
  ["/faq-3", "アカウントを削除する方法"],
  ["/login", "Sign in"],
  ["/library/os/", "remove()"],
  ["/shop", "Clear all"],
  ["/shop?size=9", "Remove filter: red"],
])("%s named %j is a page", ([address, name]) => {
  expect(judge(address, name)).toBe(false)
})

test("a button that only opens or closes something is no action", () => {
  const names = ["Close", "Cancel", "Menu", "More actions", "Show deleted items", "Archive", "Sign in", ""]
  expect(names.filter((name) => isDestructive({ name }))).toEqual([])
})

test("a button is an action however long its name is", () => {
  expect(isDestructive({ name: "Permanently delete your account and all of its data" })).toBe(true)
})
