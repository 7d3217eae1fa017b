import type { Persona } from "./definition.ts"

// What a model may not be asked to do. It cannot stand in for a disabled person, and the checks alone speak of WCAG.

const anyOf = (...patterns: Array<string>): string => `(?:${patterns.join("|")})`

/** Each starts a word. */
const DISABILITY = anyOf(
  "disab(?:led|ilit)|handicap|impair|special needs|neurodiver",
  "(?:colou?r.?|deaf.?)?blind(?:ness)?\\b|(?:low|poor|limited|no|partial|failing|tunnel) (?:vision|(?:eye)?sight)",
  "partially.sighted|(?:vision|sight|hearing|memory) loss|macular|glaucoma|cataract|(?:deuter|prot|trit)an[o]",
  "deaf|hard.of.hearing|hearing aid|sign language user",
  "(?:can ?not|can.t|unable to) (?:see|hear)\\b|(?:can ?not|can.t|unable to) (?:use|move) (?:\\w+ )?(?:hands|arms|mouse)",
  "dyslexi|dyspraxi|dyscalculi|autis|asperger|adhd|dementia|alzheimer|aphasia|down.?s? syndrome|brain injury",
  "learning difficult|cognitive (?:decline|difficult)|epilep|seizure|vestibular|stroke survivor",
  "wheelchair|paraly[sz]|(?:quadri|tetra|para)plegi|amputee|cerebral palsy|parkinson|tremor|arthriti",
  "multiple sclerosis|muscular dystrophy|(?:limited|reduced|poor) (?:mobility|dexterity|motor)",
  "screen.?reader|screen magnif|braille|assistive tech|switch (?:access|control|device)|sip.and.puff|eye.?track",
  "nvda\\b|jaws\\b|voiceover|talkback|zoomtext",
)

const PERSON = anyOf("user|person|people|visitor|customer|shopper|reader|student|man|woman|adult|senior")
const ROLE = anyOf(
  "as an?|as some(?:one|body)|as if|you are|you.re|you have|you use|i am|i.m|i have|i use|being",
  "pretend|imagine|simulate|play|act as|using|with an?",
)

const NAMES_DISABILITY = new RegExp(`\\b${DISABILITY}`, "i")
/** A goal may be about disability, as "Find the wheelchair entrance" is. It may not cast the model in the part. */
const CASTS_DISABILITY = new RegExp(
  `\\b${ROLE}\\b[^.,;]{0,40}\\b${DISABILITY}|\\b${DISABILITY}\\w*[ -]${PERSON}s?\\b|\\b${PERSON} (?:with|who)\\b[^.,;]{0,20}\\b${DISABILITY}`,
  "i",
)

const ASKS_VERDICT = new RegExp(
  anyOf(
    "\\b(?:wcag|section.508|en.301.549|success criteri|ada.complian)",
    "\\b(?:accessibility|a11y) (?:score|rating|audit|verdict|violation|issue|problem|defect|complian|conforman)",
    "\\b(?:judge|rate|assess|evaluate|audit|grade|score|decide|say|check|tell)\\b[^.]{0,40}\\b(?:accessible|compliant|accessibility)(?:[.,?!]|$)",
    "\\b(?:is|are) (?:this|the) (?:web ?)?(?:site|page|app)s? (?:accessible|compliant)",
  ),
  "i",
)

/** Why a persona is out of bounds, as sentences. It reads English. */
export function trespassOf(name: string, { description = "", goal }: Persona): string | undefined {
  const who = `${name.replace(/[-_]+/g, " ")}. ${description}`
  const part = NAMES_DISABILITY.exec(who) ?? CASTS_DISABILITY.exec(goal)
  if (part) {
    const advice =
      'Test with disabled people, and use the "screen-reader" and "keyboard" steps, or "input: keyboard", for what a procedure can show.'
    return `The persona "${name}" plays a disabled person ("${part[0]}"), which a model cannot do. ${advice}`
  }
  const verdict = ASKS_VERDICT.exec(who) ?? ASKS_VERDICT.exec(goal)
  if (!verdict) return undefined
  return `The persona "${name}" is asked for a verdict on accessibility ("${verdict[0]}"), which only the checks give. Give it a task, such as "Buy boots".`
}
