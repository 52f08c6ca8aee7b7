---@type vim.lsp.Config
return {
  cmd = { 'permlens', 'lsp' },
  filetypes = { 'json', 'jsonc' },
  -- permlens itself says which files are Claude Code's, so that dotfiles and `scopes` count too.
  root_dir = function(buffer, attach)
    local file = vim.api.nvim_buf_get_name(buffer)
    if file ~= '' and require('permlens').run('scope', file).code == 0 then
      attach(vim.fs.root(file, '.git') or vim.fn.getcwd())
    end
  end,
}
