// Prices are in cents. The coupon look-up has the bug that the demo fixes: it takes the code exactly as typed.
const coupons = new Map([
  ["SPRING20", { percent: 20 }],
  ["LEAFY5", { percent: 5 }],
  ["WINTER10", { percent: 10, expired: true }],
]);
const delivery = 600;
const freeDeliveryFrom = 7500;

export function checkCoupon(code) {
  const coupon = coupons.get(code);
  if (!coupon) return { percent: 0, message: "We do not know that code." };
  if (coupon.expired) return { percent: 0, message: "That coupon has expired." };
  return { percent: coupon.percent, message: `Coupon applied: ${coupon.percent}% off.` };
}

export function totals(items, percent) {
  const subtotal = items.reduce((sum, item) => sum + item.cents * item.quantity, 0);
  const discount = Math.round((subtotal * percent) / 100);
  const shipping = subtotal === 0 || subtotal >= freeDeliveryFrom ? 0 : delivery;
  return { subtotal, discount, delivery: shipping, total: subtotal - discount + shipping };
}
