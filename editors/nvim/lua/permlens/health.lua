local M = {}

function M.check()
  vim.health.start('permlens')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('permlens needs Neovim 0.11 or later')
  end
  local started, version = pcall(require('permlens').run, '--version')
  if started and version.code == 0 then
    vim.health.ok(vim.trim(version.stdout))
  else
    vim.health.error('the permlens program does not run', 'Install it with `go install ./cmd/permlens`, and put it on your PATH.')
  end
  if vim.lsp.is_enabled('permlens') then
    vim.health.ok('the language server is enabled')
  else
    vim.health.warn('the language server is not enabled', "Add `vim.lsp.enable('permlens')` to your configuration.")
  end
  for _, client in ipairs(vim.lsp.get_clients({ name = 'permlens' })) do
    for buffer in pairs(client.attached_buffers) do
      vim.health.info('attached to ' .. vim.api.nvim_buf_get_name(buffer))
    end
  end
end

return M
