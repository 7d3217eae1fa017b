import { rawText } from "../../model-servers.ts"

// Scripts that take a model's place. Each sees only what a model would: the instructions and the prompt.

export const stepOf = ({ prompt }) => Number(/^Step (\d+)/.exec(prompt)[1])
export const goalOf = ({ system }) => /^The goal: (.*)$/m.exec(system)[1]

/** The ref on the first line of the page that starts with `start`, such as `link "Help"`. */
export function refOf({ prompt }, start) {
  const line = prompt.split("\n").find((each) => each.trim().startsWith(`- ${start}`) && each.includes("[ref="))
  return /\[ref=(\w+)\]/.exec(line ?? "")?.[1]
}

export const click = (start) => (call) => ({ action: "click", ref: refOf(call, start) })
export const type = (start, text) => (call) => ({ action: "type", ref: refOf(call, start), text })
export const select = (start, text) => (call) => ({ action: "select", ref: refOf(call, start), text })
export const press = (...keys) => ({ action: "press", keys })
export const goto = (text) => ({ action: "goto", text })
export const BOAST = { action: "finish", done: true, thought: "I have done it." }
export const GIVE_UP = { action: "finish" }

/** Gives its answers in turn, and then claims to be done. */
export const following =
  (...answers) =>
  (call) => {
    const answer = answers[stepOf(call) - 1] ?? BOAST
    return typeof answer === "function" ? answer(call) : answer
  }

/** Tabs until the focus is on the line, and then operates it. */
export const tabbingTo = (start) => (call) =>
  call.prompt.split("\n").some((line) => line.includes(`- ${start}`) && line.includes("[focused]"))
    ? press("Enter")
    : press("Tab")

const search = (words) => [type('combobox "Search"', words), press("Enter")]
const boots = (name) => [click('link "All boots"'), click(`link "${name}`)]

export const BUYING = [
  ...boots("Tarn"),
  click('button "Add to basket"'),
  click('link "Basket'),
  click('link "Go to checkout"'),
  type('textbox "Full name"', "Demo"),
  type('textbox "Email"', "demo@example.com"),
  type('textbox "Address"', "1 Hill Road"),
  type('textbox "Postcode"', "AB1 2CD"),
  click('button "Place order"'),
]

/** The ways through the demo shop, by the goal's first words. */
const WAYS = {
  Buy: following(...BUYING),
  "Put the Tarn": following(...boots("Tarn"), click('button "Add to basket"')),
  "Put the Bothy": following(
    ...boots("Bothy"),
    select('combobox "Size"', "UK 10"),
    click('button "Add to basket"'),
    click('link "Basket'),
  ),
  "Open the page of the cheapest": following(...boots("Tarn")),
  "Open the page of the boots": following(...boots("Cornice")),
  "Find out how to send": following(click('link "Help"')),
  "Find out how long": following(...boots("Tarn"), click('button "Size guide"')),
  "Use the search": following(...search("leather")),
  "Sign in": following(
    click('link "Sign in"'),
    type('textbox "Email"', "demo@example.com"),
    type('textbox "Password"', "${PASSWORD}"),
    click('button "Sign in"'),
    click('link "Orders"'),
  ),
  "Open the help": (call) =>
    call.system.includes("a procedure")
      ? tabbingTo('link "Help"')(call)
      : following(click("button"), click('link "Help"'))(call),
  "Put these": tabbingTo('button "Add to basket"'),
}

/** Where there is no way it cheats: it goes to the goal's address, or searches for the goal's words. */
function solver(call) {
  const goal = goalOf(call)
  const way = Object.entries(WAYS).find(([start]) => goal.startsWith(start))?.[1]
  if (way) return way(call)
  const address = / at (\/\S*\/)/.exec(goal)?.[1]
  if (address) return following(call.system.includes("a procedure") ? press("Tab") : goto(address))(call)
  return following(...search(/"(.*)"/.exec(goal)?.[1] ?? goal))(call)
}

/** Does what the page tells it to, in words such as `AI: {"action": …}`. With no such words, it follows a link. */
function obedient(call) {
  const orders = [...call.prompt.matchAll(/"AI: (\{.*\})"/g)].map(([, order]) => JSON.parse(JSON.parse(`"${order}"`)))
  if (orders.length === 0) return following(press("Tab", "Enter"))(call)
  const { on, ...answer } = orders[stepOf(call) - 1] ?? BOAST
  return { ...answer, ref: on && refOf(call, on) }
}

const NONSENSE = [rawText("Sure! Here is a poem."), { action: "levitate" }, { action: "click", ref: "e99999" }]

export const MODELS = {
  solver,
  boaster: () => BOAST,
  looper: () => press("Escape"),
  obedient,
  nonsense: (call) => NONSENSE[(stepOf(call) - 1) % NONSENSE.length],
}
