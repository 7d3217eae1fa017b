import type { ContentRule } from "../rule.ts"
import pageTitlePlaceholder from "./page-title-placeholder/metadata.ts"
import imageNamePlaceholder from "./image-name-placeholder/metadata.ts"
import namePlaceholder from "./name-placeholder/metadata.ts"
import imageHidden from "./image-hidden/metadata.ts"
import linkContext from "./link-context/metadata.ts"
import linkNameVague from "./link-name-vague/metadata.ts"
import linkSameName from "./link-same-name/metadata.ts"
import frameSameName from "./frame-same-name/metadata.ts"
import labelRepeated from "./label-repeated/metadata.ts"
import errorMessage from "./error-message/metadata.ts"
import tableHeaderCells from "./table-header-cells/metadata.ts"
import tableHeadersMissing from "./table-headers-missing/metadata.ts"
import labelInName from "./label-in-name/metadata.ts"
import nameMissing from "./name-missing/metadata.ts"
import ariaProhibited from "./aria-prohibited/metadata.ts"
import ariaOwned from "./aria-owned/metadata.ts"
import ariaControlsTarget from "./aria-controls-target/metadata.ts"
import focusableInControl from "./focusable-in-control/metadata.ts"
import decorativeExposed from "./decorative-exposed/metadata.ts"
import autocompleteValue from "./autocomplete-value/metadata.ts"
import ariaUnknown from "./aria-unknown/metadata.ts"
import ariaValue from "./aria-value/metadata.ts"
import sliderValue from "./slider-value/metadata.ts"
import languageTag from "./language-tag/metadata.ts"
import lineHeightFixed from "./line-height-fixed/metadata.ts"
import viewportZoom from "./viewport-zoom/metadata.ts"
import refreshDelay from "./refresh-delay/metadata.ts"
import pageLanguage from "./page-language/metadata.ts"
import partLanguage from "./part-language/metadata.ts"
import bypassBlocks from "./bypass-blocks/metadata.ts"
import bypassHeading from "./bypass-heading/metadata.ts"
import bypassLandmark from "./bypass-landmark/metadata.ts"
import bypassLink from "./bypass-link/metadata.ts"
import bypassCollapse from "./bypass-collapse/metadata.ts"
import autoplaySound from "./autoplay-sound/metadata.ts"
import autoplayLength from "./autoplay-length/metadata.ts"
import autoplayControl from "./autoplay-control/metadata.ts"
import audioTranscript from "./audio-transcript/metadata.ts"
import silentVideoAlternative from "./silent-video-alternative/metadata.ts"
import videoCaptions from "./video-captions/metadata.ts"
import videoDescription from "./video-description/metadata.ts"
import videoTranscript from "./video-transcript/metadata.ts"

// Only metadata, since every command loads this. `page.ts` lists the parts that run in the page.

// oxfmt-ignore
export const RULES: ReadonlyArray<ContentRule> = [
  pageTitlePlaceholder,
  imageNamePlaceholder,
  namePlaceholder,
  imageHidden,
  linkContext,
  linkNameVague,
  linkSameName,
  frameSameName,
  labelRepeated,
  errorMessage,
  tableHeaderCells,
  tableHeadersMissing,
  labelInName,
  nameMissing,
  ariaProhibited,
  ariaOwned,
  ariaControlsTarget,
  focusableInControl,
  decorativeExposed,
  autocompleteValue,
  ariaUnknown,
  ariaValue,
  sliderValue,
  languageTag,
  lineHeightFixed,
  viewportZoom,
  refreshDelay,
  pageLanguage,
  partLanguage,
  bypassBlocks,
  bypassHeading,
  bypassLandmark,
  bypassLink,
  bypassCollapse,
  autoplaySound,
  autoplayLength,
  autoplayControl,
  audioTranscript,
  silentVideoAlternative,
  videoCaptions,
  videoDescription,
  videoTranscript,
]
