import { TOTP } from "otpauth"
import { expect, test } from "vitest"
import { oneTimeCode } from "../../actions/one-time-code.ts"
import { said, statesOf } from "./states.ts"

const KEY = "JBSWY3DPEHPK3PXP"

test("typing replaces what the field holds, with key events for every character", async () => {
  const body = `<form aria-label="Name"><label>Name * <input value="old" onkeyup="keys.push(event.key); say(value + ' ' + keys.slice(1))"></label></form>
    <input placeholder="Your age" oninput="say(value)"><input type="date" oninput="say(value)">
    <div contenteditable oninput="say(innerText)">old</div><script>const keys = []</script>`
  const { keys, cleared, number, date, rich } = await statesOf(body, {
    keys: { type: { label: "Name", text: "Zé靴👢" } },
    cleared: { type: { label: "Name", text: "" } },
    number: { type: { label: "age", text: 42 } },
    date: { type: { selector: "[type=date]", text: "2030-01-31" } },
    rich: { type: { selector: "[contenteditable]", text: "new" } },
  })
  expect([keys, cleared, number, date, rich].map(said)).toEqual(["Zé靴👢 Z,é,靴,👢", "", "42", "2030-01-31", "new"])
})

test("a debounce is waited out every time", async () => {
  const body = `<input oninput="clearTimeout(window.timer); timer = setTimeout(() => say(value), 500)">`
  const typed = ["a", "b", "c", "d", "e", "f"].map((text) => ({ type: { selector: "input", text } }))
  expect(said((await statesOf(body, { typed }, { settings: {} })).typed)).toBe("f")
})

test("a field that cannot take the keys stops the action, and no secret is told", async () => {
  const body = `<input id="off" disabled><input id="fixed" readonly><input id="pw" type="password"><input id="q">`
  const typing = (selector, text = "hunter2canary") => ({ type: { selector, text } })
  const { disabled, fixed, heading, typed, results } = await statesOf(body, {
    disabled: typing("#off"),
    fixed: typing("#fixed"),
    heading: typing("h1"),
    typed: [typing("#pw"), typing("#q", "boots")],
  })
  expect(disabled.reason).toContain('"#off" is disabled')
  expect(fixed.reason).toContain('"#fixed" is read-only')
  expect(heading.reason).toContain('"h1" is not a field that takes text')
  expect(typed.actions).toEqual([typing("#pw", "(not shown)"), typing("#q", "boots")])
  expect(JSON.stringify(results)).not.toContain("hunter2canary")
})

test("a one-time code is typed into boxes that pass the focus on", async () => {
  const box = `<input maxlength="1" oninput="nextElementSibling?.focus(); say([...parentNode.children].map((box) => box.value).join(' '))">`
  const { code, results } = await statesOf(`<p>${box.repeat(6)}</p>`, {
    code: { type: { selector: "input", totp: KEY } },
  })
  expect(new TOTP({ secret: KEY }).validate({ token: said(code).replaceAll(" ", "") })).not.toBeNull()
  expect(JSON.stringify(results)).not.toContain(KEY)
})

test("a code is given out once, however its key is spelt, and has time left", async () => {
  const due = []
  const pause = async (milliseconds) => void due.push(Date.now() + milliseconds)
  const codes = [
    await oneTimeCode("jbsw y3dp ehpk 3pxp", pause),
    await oneTimeCode(`otpauth://totp/Shop:qa?secret=${KEY}`, pause),
  ]
  const generator = new TOTP({ secret: KEY })
  expect(codes).toEqual(due.map((timestamp) => generator.generate({ timestamp })))
  expect(codes[0]).not.toBe(codes[1])
  expect(generator.remaining({ timestamp: due[0] })).toBeGreaterThan(3000)
})

test.each(["not base32!", "otpauth://hotp/a?secret=JBSWY3DP&counter=1", "=="])("%s is no key", async (key) => {
  await expect(oneTimeCode(key, async () => {})).rejects.toThrow("totp is neither a base32 key")
})
