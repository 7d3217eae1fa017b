import { testFixtures } from "../rule-fixtures.ts"

testFixtures("visual")
