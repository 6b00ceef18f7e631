"""`Rules` to kernel Python (`lower`), joined with the kernel (`link`), to WebAssembly text (`wasm`)."""
