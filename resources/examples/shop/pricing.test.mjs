import assert from "node:assert/strict";
import test from "node:test";

import { checkCoupon, totals } from "./pricing.mjs";

test("a code works however it is typed", () => {
  for (const code of ["SPRING20", "spring20", " Spring20 "]) assert.equal(checkCoupon(code).percent, 20);
});

test("unknown and expired codes take nothing off", () => {
  for (const code of ["", "SUMMER", "WINTER10"]) assert.equal(checkCoupon(code).percent, 0);
});

test("the discount does not apply to delivery", () => {
  assert.equal(totals([{ cents: 1000, quantity: 2 }], 20).total, 2200);
});
