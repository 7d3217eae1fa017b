import * as fc from "fast-check"
import { expect, test } from "vitest"
import { reachOf } from "../../../engine/network/reach.ts"

const EXAMPLES = {
  public: "8.8.8.8 172.15.255.255 172.32.0.0 100.63.255.255 100.128.0.0 169.253.255.255 2606:4700::1111",
  private:
    "10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.1 198.18.0.1 fd12::1 fc00::1 fec0::1 64:ff9b:1:0:a:0:800:0",
  loopback: "127.0.0.1 127.255.0.9 0.0.0.0 0.1.2.3 ::1 :: 0:0:0:0:0:0:0:1",
  forbidden:
    "169.254.169.254 169.254.170.2 100.100.100.200 168.63.129.16 192.0.0.192 224.0.0.251 255.255.255.255 fe80::1 fe80::1%eth0 fd00:ec2::254 FD00:EC2::23 fd20:ce::254 ff02::1 nonsense",
}

test.for(Object.entries(EXAMPLES))("these addresses are %s", ([reach, addresses]) => {
  expect(addresses.split(" ").filter((address) => reachOf(address) !== reach)).toEqual([])
})

test("an IPv4 address is as private in every IPv6 wrapping as it is bare", async () => {
  const known = Object.values(EXAMPLES).flatMap((list) => list.split(" ").filter((each) => each.includes(".")))
  const hexOf = (bytes) => Buffer.from(bytes).toString("hex").replace(/^.{4}/, "$&:")
  const property = fc.property(fc.oneof(fc.ipV4(), fc.constantFrom(...known)), (address) => {
    const bytes = address.split(".").map(Number)
    const [hex, inverted] = [hexOf(bytes), hexOf(bytes.map((byte) => 255 - byte))]
    const prefixed = ["::ffff:", "::ffff:0:", "::", "64:ff9b::", "64:ff9b:1::"].map((prefix) => prefix + hex)
    const wrapped = [...prefixed, `::ffff:${address}`, `2002:${hex}::1`, `2001:0:1:2:3:4:${inverted}`]
    expect(wrapped.filter((each) => reachOf(each) !== reachOf(address))).toEqual([])
  })
  await fc.assert(property, { seed: 5, numRuns: 500 })
})
