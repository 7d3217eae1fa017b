# A model tries a task, and the engine tests whether it was done. The model's provider is sent each page's text.
version: 1
site: ./demo/shop
steps:
  - axe
  - persona:
      name: buyer
      goal: Put the Tarn boots in the basket.
      model: ollama/qwen3 # OLLAMA_HOST names the server.
      writes: true
      success: { url: /products/tarn/, text: 1 item added }
  - gate: { failOn: none, personas: [buyer] }
