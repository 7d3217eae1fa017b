// Chromium reads only the last `--disable-features`, so ours must repeat Playwright's. A test holds the two together.

const OF_PLAYWRIGHT = [
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "HttpsFirstBalancedModeAutoEnable",
  "LensOverlay",
  "MediaRouter",
  "PaintHolding",
  "SuppressFullscreenFromUnfocusedView",
  "ThirdPartyStoragePartitioning",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "TcpPortRandomizationWin",
  "OptimizationHints",
  "NetworkTimeServiceQuerying",
  "AimEnabled",
  "PreconnectToSearch",
  "msForceBrowserSignIn",
  "msEdgeUpdateLaunchServicesPreferredVersion",
]

/** With these, each navigation builds a new frame, view and compositor. No page can tell the difference. */
const COSTLY = ["RenderDocument", "ProactivelySwapBrowsingInstance"]

export const DISABLED_FEATURES = `--disable-features=${[...OF_PLAYWRIGHT, ...COSTLY].join(",")}`
