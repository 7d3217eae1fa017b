import { createPrivateKey, X509Certificate } from "node:crypto"
import { expect, test } from "vitest"
import { workspace } from "../../workspace.ts"
import { makeAuthority, makeCertificate } from "../network/certificates.ts"
import { load, problem, withKeys } from "./recipes.ts"

const [authority, client] = [await makeAuthority(), await makeCertificate(["auditor"])]
const locking = { type: "pkcs8", format: "pem", cipher: "aes-256-cbc", passphrase: "canary" }
const files = {
  "ca.pem": authority.cert,
  "ca.key": authority.key,
  "client.pem": client.cert,
  "both.pem": `${client.cert}\n${client.key}`,
  "locked.key": createPrivateKey(client.key).export(locking),
  "windows.pem": `\uFEFFOur root\r\n${authority.cert.replace(/\r?\n/g, "\r\n")}`,
  "ca.der": new X509Certificate(authority.cert).raw,
  "utf16.pem": Buffer.from(`\uFEFF${authority.cert}`, "utf16le"),
}

test("a path under network is relative to the file that holds it", async () => {
  const space = workspace({
    ...files,
    "team/base.yaml": withKeys("network: { ca: root.pem }"),
    "team/root.pem": authority.cert,
  })
  const recipe = await load("version: 1\nextends: team/base.yaml\nnetwork: { clientCertificate: { cert: both.pem } }", {
    space,
  })
  expect(recipe.network).toMatchObject({
    ca: space.at("team/root.pem"),
    clientCertificate: { key: space.at("both.pem") },
  })
})

test.for([
  "ca: windows.pem",
  "ca: ca.der",
  'clientCertificate: { cert: client.pem, key: locked.key, passphrase: "${PASS}" }',
])("%s is taken", async (keys) => {
  await expect(load(withKeys(`network: { ${keys} }`), { files, env: { PASS: "canary" } })).resolves.toHaveProperty(
    "network",
  )
})

test.for([
  ["ca: absent.pem", "no file has that path"],
  ["ca: ca.key", "is not a certificate"],
  ["ca: utf16.pem", "UTF-8"],
  ["clientCertificate: {}", 'either "cert" with its "key", or "pfx"'],
  ["clientCertificate: { cert: both.pem, pfx: both.pem }", "either"],
  ["clientCertificate: { cert: client.pem }", "must be PEM files"],
  ["clientCertificate: { pfx: client.pem }", "PKCS #12"],
  ["clientCertificate: { cert: client.pem, key: ca.key }", "not that certificate's"],
  ["clientCertificate: { cert: client.pem, key: locked.key }", "passphrase is missing or wrong"],
  ['clientCertificate: { cert: client.pem, key: "${KEY}" }', "is a file's content"],
])("%s is refused at its line", async ([keys, words]) => {
  const message = await problem(withKeys(`network: { ${keys} }`), { files, env: { KEY: client.key } })
  expect(message).toMatch(/^4:/)
  expect(message).toContain(words)
})
