import type { PageRule } from "../rule.ts"
import pageTitlePlaceholder from "./page-title-placeholder/page.ts"
import imageNamePlaceholder from "./image-name-placeholder/page.ts"
import namePlaceholder from "./name-placeholder/page.ts"
import imageHidden from "./image-hidden/page.ts"
import linkContext from "./link-context/page.ts"
import linkNameVague from "./link-name-vague/page.ts"
import linkSameName from "./link-same-name/page.ts"
import frameSameName from "./frame-same-name/page.ts"
import labelRepeated from "./label-repeated/page.ts"
import errorMessage from "./error-message/page.ts"
import tableHeaderCells from "./table-header-cells/page.ts"
import tableHeadersMissing from "./table-headers-missing/page.ts"
import labelInName from "./label-in-name/page.ts"
import nameMissing from "./name-missing/page.ts"
import ariaProhibited from "./aria-prohibited/page.ts"
import ariaOwned from "./aria-owned/page.ts"
import ariaControlsTarget from "./aria-controls-target/page.ts"
import focusableInControl from "./focusable-in-control/page.ts"
import decorativeExposed from "./decorative-exposed/page.ts"
import autocompleteValue from "./autocomplete-value/page.ts"
import ariaUnknown from "./aria-unknown/page.ts"
import ariaValue from "./aria-value/page.ts"
import sliderValue from "./slider-value/page.ts"
import languageTag from "./language-tag/page.ts"
import lineHeightFixed from "./line-height-fixed/page.ts"
import viewportZoom from "./viewport-zoom/page.ts"
import refreshDelay from "./refresh-delay/page.ts"
import pageLanguage from "./page-language/page.ts"
import partLanguage from "./part-language/page.ts"
import bypassBlocks from "./bypass-blocks/page.ts"
import bypassHeading from "./bypass-heading/page.ts"
import bypassLandmark from "./bypass-landmark/page.ts"
import bypassLink from "./bypass-link/page.ts"
import bypassCollapse from "./bypass-collapse/page.ts"
import autoplaySound from "./autoplay-sound/page.ts"
import autoplayLength from "./autoplay-length/page.ts"
import autoplayControl from "./autoplay-control/page.ts"
import audioTranscript from "./audio-transcript/page.ts"
import silentVideoAlternative from "./silent-video-alternative/page.ts"
import videoCaptions from "./video-captions/page.ts"
import videoDescription from "./video-description/page.ts"
import videoTranscript from "./video-transcript/page.ts"

export const PAGE_RULES: Readonly<Record<string, PageRule<unknown, unknown>>> = {
  "page-title-placeholder": pageTitlePlaceholder,
  "image-name-placeholder": imageNamePlaceholder,
  "name-placeholder": namePlaceholder,
  "image-hidden": imageHidden,
  "link-context": linkContext,
  "link-name-vague": linkNameVague,
  "link-same-name": linkSameName,
  "frame-same-name": frameSameName,
  "label-repeated": labelRepeated,
  "error-message": errorMessage,
  "table-header-cells": tableHeaderCells,
  "table-headers-missing": tableHeadersMissing,
  "label-in-name": labelInName,
  "name-missing": nameMissing,
  "aria-prohibited": ariaProhibited,
  "aria-owned": ariaOwned,
  "aria-controls-target": ariaControlsTarget,
  "focusable-in-control": focusableInControl,
  "decorative-exposed": decorativeExposed,
  "autocomplete-value": autocompleteValue,
  "aria-unknown": ariaUnknown,
  "aria-value": ariaValue,
  "slider-value": sliderValue,
  "language-tag": languageTag,
  "line-height-fixed": lineHeightFixed,
  "viewport-zoom": viewportZoom,
  "refresh-delay": refreshDelay,
  "page-language": pageLanguage,
  "part-language": partLanguage,
  "bypass-blocks": bypassBlocks,
  "bypass-heading": bypassHeading,
  "bypass-landmark": bypassLandmark,
  "bypass-link": bypassLink,
  "bypass-collapse": bypassCollapse,
  "autoplay-sound": autoplaySound,
  "autoplay-length": autoplayLength,
  "autoplay-control": autoplayControl,
  "audio-transcript": audioTranscript,
  "silent-video-alternative": silentVideoAlternative,
  "video-captions": videoCaptions,
  "video-description": videoDescription,
  "video-transcript": videoTranscript,
}
