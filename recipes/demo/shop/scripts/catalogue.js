export const PRODUCTS = [
  {
    id: "ridgeline",
    name: "Ridgeline",
    kind: "Leather hill boots",
    look: "A tan leather boot with red laces",
    story: "Waxed leather and a stiff, deep-lugged sole, for long days on rough ground with a full pack.",
    price: 185,
    grams: 720,
    stock: 14,
    scores: { Grip: 5, Warmth: 3, Support: 4 },
  },
  {
    id: "tarn",
    name: "Tarn",
    kind: "Light trail boots",
    look: "A low teal boot with yellow laces",
    story: "Low, light and quick to dry, for summer paths and the streams that cross them.",
    price: 135,
    grams: 410,
    stock: 18,
    scores: { Grip: 4, Warmth: 2, Support: 2 },
  },
  {
    id: "bothy",
    name: "Bothy",
    kind: "Pull-on field boots",
    look: "An olive boot with elastic sides",
    story: "No laces to fight with cold hands. For the yard, the campsite and the last mile into town.",
    price: 150,
    grams: 560,
    stock: 9,
    scores: { Grip: 3, Warmth: 3, Support: 3 },
  },
  {
    id: "cornice",
    name: "Cornice",
    kind: "Lined winter boots",
    look: "A tall red boot with a fleece collar",
    story: "Lined with wool and stiff enough for crampons, for the days when the hill turns white.",
    price: 240,
    grams: 890,
    stock: 5,
    scores: { Grip: 5, Warmth: 5, Support: 5 },
  },
]

export const SIZES = [
  { uk: 6, eu: 39, millimetres: 246 },
  { uk: 7, eu: 41, millimetres: 254 },
  { uk: 8, eu: 42, millimetres: 262 },
  { uk: 9, eu: 43, millimetres: 271 },
  { uk: 10, eu: 44, millimetres: 279 },
  { uk: 11, eu: 46, millimetres: 288 },
]

export const productOf = (id) => PRODUCTS.find((product) => product.id === id)

export function search(query) {
  const words = query.toLowerCase().split(/\s+/)
  return PRODUCTS.filter(({ name, kind }) => words.every((word) => `${name} ${kind}`.toLowerCase().includes(word)))
}
