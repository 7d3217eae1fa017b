# A site that is a folder of files, such as a generator's output. Curbcut serves it on loopback.
version: 1
site: ./demo/shop # Yours may be ./dist, ./public or ./_site.
steps:
  - crawl: { maxPages: 200, exclude: [/sign-in/] }
  - axe
  - content
