import { checkCoupon, totals } from "./pricing.mjs";

const items = [
  { picture: "fig", name: "Fiddle-leaf fig", detail: "90 cm, terracotta pot", cents: 5800, quantity: 1 },
  { picture: "cactus", name: "Flowering cactus", detail: "25 cm, glazed pot", cents: 1400, quantity: 2 },
  { picture: "can", name: "Brass watering can", detail: "1.5 litres", cents: 3400, quantity: 1 },
];
let percent = 0;

const byId = (id) => document.getElementById(id);
const money = (cents) => `$${(cents / 100).toFixed(2)}`;

function showTotals() {
  const sums = totals(items, percent);
  byId("subtotal").textContent = money(sums.subtotal);
  byId("discount").textContent = sums.discount ? `−${money(sums.discount)}` : "None";
  byId("delivery").textContent = sums.delivery ? money(sums.delivery) : "Free";
  byId("total").textContent = money(sums.total);
}

// browser.sh reads the page's state from the window's title, so that changes only once the page is drawn.
function announce(state) {
  requestAnimationFrame(() => requestAnimationFrame(() => (document.title = `Windowsill: ${state}`)));
}

function addRow(item) {
  const row = byId("item").content.firstElementChild.cloneNode(true);
  const change = (by) => {
    item.quantity = Math.min(Math.max(item.quantity + by, 0), 9);
    row.querySelector("output").textContent = item.quantity;
    row.querySelector(".price").textContent = money(item.cents * item.quantity);
    showTotals();
  };
  row.querySelector("use").setAttribute("href", `#${item.picture}`);
  row.querySelector("h2").textContent = item.name;
  row.querySelector("p").textContent = item.detail;
  row.querySelector(".less").addEventListener("click", () => change(-1));
  row.querySelector(".more").addEventListener("click", () => change(1));
  byId("items").append(row);
  change(0);
}

byId("coupon-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const code = byId("coupon").value;
  const result = checkCoupon(code);
  percent = result.percent;
  const verdict = percent ? "applied" : "refused";
  document.body.className = verdict;
  byId("verdict").textContent = result.message;
  showTotals();
  announce(`${code} ${verdict}, total ${byId("total").textContent}`);
});

items.forEach(addRow);
announce("your cart");
