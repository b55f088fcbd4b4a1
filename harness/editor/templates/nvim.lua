local in_venv = vim.fn.getcwd() .. "/.venv/bin/pyatari"
local pyatari = vim.fn.executable(in_venv) == 1 and in_venv or "pyatari"

vim.filetype.add({ extension = { bas = "ataribasic", lst = "ataribasic", tur = "ataribasic" } })
vim.lsp.config("pyatari", {
  cmd = { pyatari, "lsp" },
  filetypes = { "ataribasic" },
  settings = { pyatari = { category = "PUR-120" } },
})
vim.lsp.enable("pyatari")
vim.lsp.inlay_hint.enable()
if vim.lsp.codelens.enable then vim.lsp.codelens.enable() end

local has_dap, dap = pcall(require, "dap")
if has_dap then
  dap.adapters.pyatari = { type = "executable", command = pyatari, args = { "dap" } }
  dap.configurations.ataribasic = {
    { type = "pyatari", request = "launch", name = "Run this file", program = "${file}" },
  }
end
