import { generate } from "selfsigned"

const make = async (name, options) => {
  const made = await generate([{ name: "commonName", value: name }], { keyType: "ec", algorithm: "sha256", ...options })
  return { cert: made.cert, key: made.private }
}

export const makeAuthority = (name = "Test authority") =>
  make(name, {
    extensions: [
      { name: "basicConstraints", cA: true, critical: true },
      { name: "keyUsage", keyCertSign: true, critical: true },
    ],
  })

/** For a server or a client. With no `ca` it is self-signed. */
export const makeCertificate = (names, ca) =>
  make(names[0], { ca, extensions: [{ name: "subjectAltName", altNames: names.map((value) => ({ type: 2, value })) }] })
