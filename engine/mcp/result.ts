import type { CallToolResult } from "@modelcontextprotocol/server"
import { clipped, pageOf, untrusted, UNTRUSTED_NOTE } from "../../schemas/answer.ts"
import type { Refused } from "../allow/limits.ts"
import type { Failure } from "../cli/command.ts"
import type { Picture, Reply } from "./tool.ts"

// A reply as the protocol has it.

const LONGEST_ERROR = 2000

const contentOf = ({ defect, file, bytes }: Picture): CallToolResult["content"] => [
  { type: "text", text: `The defect ${defect}. What the picture shows is the site's, and untrusted.` },
  {
    type: "image",
    data: Buffer.from(bytes).toString("base64"),
    mimeType: file.endsWith(".png") ? "image/png" : "image/jpeg",
  },
]

/** Some clients show a model the text alone, and some the structure alone, so each holds everything. */
export function resultOf({ body, pictures = [] }: Reply): CallToolResult {
  const text = JSON.stringify({ ...body, untrusted: UNTRUSTED_NOTE })
  return {
    content: [{ type: "text", text }, ...pictures.flatMap(contentOf)],
    structuredContent: JSON.parse(text) as Record<string, unknown>,
  }
}

function bodyOf(fault: Failure | Refused): Reply["body"] {
  switch (fault._tag) {
    case "Refused":
      return {
        status: "refused",
        summary: `Nothing was audited. ${clipped(fault.message, LONGEST_ERROR)}`,
        personMustRun: pageOf(fault.commands, {}, clipped).items,
      }
    case "RecipeError":
      return {
        status: "failed",
        summary: "Nothing was audited: the arguments or the recipe have mistakes.",
        problems: pageOf(fault.problems, {}, ({ file, line, message }) =>
          untrusted(file === undefined ? message : `${file}:${line ?? 1}: ${message}`, 800),
        ),
      }
    case "CurbcutError":
      return { status: "failed", summary: "The call gave no result.", reason: untrusted(fault.message, LONGEST_ERROR) }
  }
}

export const faultResult = (fault: Failure | Refused): CallToolResult => ({
  ...resultOf({ body: bodyOf(fault) }),
  isError: true,
})
