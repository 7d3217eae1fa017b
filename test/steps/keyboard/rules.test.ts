import { testFixtures } from "../../rule-fixtures.ts"

testFixtures("keyboard")
