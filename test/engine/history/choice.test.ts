import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { chooseRun } from "../../../engine/history/choose.ts"
import { surplusOf } from "../../../engine/history/prune.ts"

const runs = [
  ["7a", "shop", "running"],
  ["6a", "shop", "unfinished"],
  ["5a", "shop", "complete"],
  ["4a", "blog", "complete"],
  ["3b", "shop", "incomplete"],
  ["3a", "shop", "unfinished"],
  ["1a", "shop", "complete"],
].map(([id, name, status]) => ({ id, name, status, startedAt: id }))

const choose = (reference, anchor = {}) =>
  Effect.runSync(
    Effect.match(chooseRun(runs, reference, anchor), {
      onSuccess: ({ id }) => id,
      onFailure: ({ message }) => message,
    }),
  )

test.each([
  ["latest", {}, /^5a$/],
  ["previous", {}, /^3b$/],
  ["latest", { name: "blog" }, /^4a$/],
  ["previous", { name: "shop", before: "3b" }, /^1a$/],
  ["previous", { name: "blog" }, /no previous run of "blog"/],
  ["4", {}, /^4a$/],
  ["3", {}, /2 runs have an id/],
  ["7", {}, /still going/],
  ["9", {}, /No run/],
])("%s, beside %j, gives %s", (reference, anchor, expected) => {
  expect(choose(reference, anchor)).toMatch(expected)
})

test.each([
  [{ keep: 1 }, ["3b", "3a", "1a"]],
  [{ keep: 2 }, ["3a", "1a"]],
  [{ keep: 0, name: "blog" }, ["4a"]],
  [{ startedBefore: "9" }, ["6a", "5a", "4a", "3b", "3a", "1a"]],
  [{ keep: 1, startedBefore: "3" }, ["1a"]],
])("pruning with %j deletes %j", (bounds, ids) => {
  expect(surplusOf(runs, bounds).map(({ id }) => id)).toEqual(ids)
})
