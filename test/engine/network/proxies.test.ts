import { expect, test } from "vitest"
import { isProxied, proxyFor } from "../../../engine/network/proxies.ts"

test.for([
  ["*", "shop.test", true],
  ["shop.test", "www.shop.test", true],
  [".shop.test", "shop.test", true],
  ["*.shop.test", "a.b.shop.test.", true],
  [" other.test ,  SHOP.test\r", "shop.test", true],
  ["shop.test:443", "shop.test", true],
  ["10.0.0.0/8", "10.1.2.3", true],
  ["10.1.2.3", "10.1.2.3", true],
  ["fd00:0::1", "fd00::1", true],
  ["[fd00::1]:443", "fd00::1", true],
  ["shop.test", "workshop.test", false],
  ["shop.test:80", "shop.test", false],
  ["2.3", "10.1.2.3", false],
  ["10.0.0.0/8", "11.1.2.3", false],
  [",", "shop.test", false],
])("NO_PROXY=%j exempts %s: %s", ([NO_PROXY, host, isExempt]) => {
  expect(isProxied({ HTTPS_PROXY: "proxy.test", NO_PROXY }, host, 443)).toBe(!isExempt)
})

test("each scheme has its own variable, in either case, and an empty one is none", () => {
  const env = {
    https_proxy: "lower.test:1",
    HTTPS_PROXY: "upper.test:2",
    http_proxy: "",
    HTTP_PROXY: " https://[::1] ",
  }
  expect(proxyFor(env, true)).toMatchObject({ host: "lower.test", port: 1, isSecure: false })
  expect(proxyFor(env, false)).toMatchObject({ host: "::1", port: 443, isSecure: true })
  expect(proxyFor({ HTTP_PROXY: "proxy.test" }, true)).toBeUndefined()
})

test("credentials are decoded for the proxy, and shown nowhere", () => {
  const proxy = proxyFor({ HTTP_PROXY: "http://corp%5Cann:p%40ss@proxy.test:3128" }, false)
  expect(proxy.headers).toEqual({ "Proxy-Authorization": `Basic ${btoa("corp\\ann:p@ss")}` })
  expect(proxy.name).toBe("the proxy proxy.test:3128 (HTTP_PROXY)")
})

test.for(["socks5://ann:canary@proxy.test", "http://ann:canary#1@proxy.test", "http://ann:12/canary@proxy.test"])(
  "%s is refused without being quoted",
  (HTTPS_PROXY) => expect(() => proxyFor({ HTTPS_PROXY }, true)).toThrow(/^HTTPS_PROXY is not(?!.*canary)/),
)
