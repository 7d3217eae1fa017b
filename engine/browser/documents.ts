import type { CDPSession } from "playwright"
import type { ElementRef, Frame, PageFunction, PageScript } from "../../schemas/frame.ts"
import type { Traffic } from "./traffic.ts"
import { World } from "./world.ts"

interface DomNode {
  readonly backendNodeId: number
  readonly frameId?: string
  readonly shadowRootType?: string
  readonly children?: ReadonlyArray<DomNode>
  readonly shadowRoots?: ReadonlyArray<DomNode>
}

function closedRootsIn(top: DomNode): Array<number> {
  const nodes = [top]
  for (const { children = [], shadowRoots = [] } of nodes)
    for (const node of [...children, ...shadowRoots]) nodes.push(node)
  return nodes.filter((node) => node.shadowRootType === "closed").map((node) => node.backendNodeId)
}

/** The document that a frame shows, from its commit until the frame shows another. */
export class FrameDocument implements Frame {
  readonly id: string
  readonly url: string
  readonly loaderId: string
  readonly parent: FrameDocument | undefined
  /** Set once the frame has been entered from its parent. */
  owner: ElementRef | undefined
  /** The address that could not be loaded, where the browser shows its own error page. */
  readonly unreachableUrl: string | undefined
  readonly #documents: Documents
  #world: Promise<World> | undefined

  constructor(documents: Documents, frame: CommittedFrame) {
    this.#documents = documents
    this.id = frame.id
    this.url = frame.url + (frame.urlFragment ?? "")
    this.loaderId = frame.loaderId
    this.unreachableUrl = frame.unreachableUrl
    this.parent = frame.parentId === undefined ? undefined : documents.get(frame.parentId)
  }

  get world(): Promise<World> {
    return (this.#world ??= this.#documents.worldFor(this))
  }

  /** Gives up the keeper's world, for what only a world of the document's own can do. */
  ownWorld(): Promise<World> {
    return (this.#world = this.#documents.openWorld(this))
  }

  call: Frame["call"] = async (script, name, ...[argument]) =>
    (await (await this.world).call(this.id, script, name, argument)) as never

  evaluate<Result, Argument>(
    pageFunction: PageFunction<Argument, Result>,
    argument?: Argument,
  ): Promise<Awaited<Result>> {
    const script: PageScript<{ run: PageFunction<unknown, Result> }> = { source: `{ run: ${String(pageFunction)} }` }
    return this.call(script, "run", argument)
  }

  async enter(owner: ElementRef): Promise<FrameDocument> {
    const { frameId } = await (await this.world).identify(owner.index)
    const child = this.#documents.loaded(frameId)
    child.owner = owner
    return child
  }
}

interface CommittedFrame {
  readonly id: string
  readonly parentId?: string
  readonly loaderId: string
  readonly url: string
  readonly urlFragment?: string
  readonly unreachableUrl?: string
}

/** The documents of one tab. Site isolation is off, so one session reaches the frames of every origin. */
export class Documents {
  readonly #session: CDPSession
  readonly #keeper: World | undefined
  readonly #traffic: Traffic
  readonly #byFrame = new Map<string, FrameDocument>()
  readonly #topId: string
  /** The origins whose documents the tab has shown. */
  readonly origins = new Set<string>()

  constructor(session: CDPSession, top: CommittedFrame, keeper: World | undefined, traffic: Traffic) {
    this.#session = session
    this.#keeper = keeper
    this.#traffic = traffic
    this.#topId = top.id
    this.#commit(top)
    // A frame starts with an empty document, which a script may fill without any navigation.
    session.on("Page.frameAttached", ({ frameId, parentFrameId }) =>
      this.#commit({ id: frameId, parentId: parentFrameId, loaderId: "", url: "about:blank" }),
    )
    session.on("Page.frameNavigated", ({ frame }) => this.#commit(frame))
    session.on("Page.frameDetached", ({ frameId }) => this.#byFrame.delete(frameId))
  }

  #commit(frame: CommittedFrame): void {
    if (frame.id === this.#topId) this.#byFrame.clear()
    this.#byFrame.set(frame.id, new FrameDocument(this, frame))
    if (frame.url.startsWith("http")) this.origins.add(new URL(frame.url).origin)
  }

  get top(): FrameDocument {
    return this.#byFrame.get(this.#topId) as FrameDocument
  }

  /** The top document first. */
  get all(): Array<FrameDocument> {
    return [...this.#byFrame.values()].filter((document) => document.unreachableUrl === undefined)
  }

  get(frameId: string): FrameDocument | undefined {
    return this.#byFrame.get(frameId)
  }

  /** The document of a frame, provided that it is the one that was meant to be there. */
  loaded(frameId: string | undefined): FrameDocument {
    const document = frameId === undefined ? undefined : this.get(frameId)
    if (!document) throw new Error("it is out of the browser session's reach")
    const fault = this.#traffic.faultOfFrame(document.id)
    if (fault !== undefined) throw new Error(fault)
    if (document.unreachableUrl !== undefined) throw new Error("the browser did not show it")
    return document
  }

  /** The media type of something that a document has loaded, or the empty text. */
  async typeOfResource(document: FrameDocument, url: string): Promise<string> {
    const trees = [(await this.#session.send("Page.getResourceTree")).frameTree]
    for (const { childFrames = [] } of trees) trees.push(...childFrames)
    const resources = trees.find(({ frame }) => frame.id === document.id)?.resources
    return resources?.find((resource) => resource.url === url)?.mimeType ?? ""
  }

  openWorld(document: FrameDocument): Promise<World> {
    return World.open(this.#session, document.id)
  }

  /** The keeper's world where it can reach the document, since its scripts are compiled and warm. */
  async worldFor(document: FrameDocument): Promise<World> {
    const keeper = document.id === this.#topId ? this.#keeper : undefined
    return keeper && (await keeper.host("reachesTab")) ? keeper : this.openWorld(document)
  }

  /** Opens the closed shadow roots of a document to the engine and to checks. True if it has any. */
  async revealClosedRoots(document: FrameDocument): Promise<boolean> {
    try {
      return await this.#revealClosedRoots(document)
    } catch (error) {
      // A frame that has gone since, as an advertisement's may, holds nothing to audit.
      if (this.get(document.id) === document) throw error
      return false
    }
  }

  async #revealClosedRoots(document: FrameDocument): Promise<boolean> {
    const backendNodeId = await this.#nodeOf(document)
    if (backendNodeId === undefined) return false
    // Markup is far cheaper to fetch than the tree, and shows declarative roots as well as scripted ones.
    const { outerHTML } = await this.#session.send("DOM.getOuterHTML", { backendNodeId, includeShadowDOM: true })
    if (!outerHTML.includes('<template shadowrootmode="closed"')) return false
    const { node } = await this.#session.send("DOM.describeNode", { backendNodeId, depth: -1, pierce: true })
    const world = await document.ownWorld()
    await Promise.all(closedRootsIn(node).map((root) => world.reveal(root)))
    return true
  }

  async #nodeOf(document: FrameDocument): Promise<number | undefined> {
    if (document.id === this.#topId) {
      const [{ root }] = await Promise.all([
        this.#session.send("DOM.getDocument", { depth: 0 }),
        this.#session.send("DOM.disable"),
      ])
      return root.backendNodeId
    }
    const { backendNodeId } = await this.#session.send("DOM.getFrameOwner", { frameId: document.id })
    const { node } = await this.#session.send("DOM.describeNode", { backendNodeId })
    return node.contentDocument?.backendNodeId
  }
}
