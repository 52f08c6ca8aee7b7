//go:build !unix

package workspace

import (
	"io/fs"
	"os"
)

// keepOwner has nothing to do where a new file inherits its folder's access rights.
func keepOwner(*os.File, fs.FileInfo) {}
