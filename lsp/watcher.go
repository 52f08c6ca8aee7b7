package lsp

import (
	"path"
	"slices"

	"github.com/fsnotify/fsnotify"
	"go.uber.org/zap"
)

// watcher follows the files that are in force but not open. Editors cannot be relied on for that:
// some watch nothing, and others only their own workspace.
type watcher struct {
	wake  chan struct{} // nil until there is something to watch
	reads int           // the workspace's count when the watcher was last woken
}

// followReads has the watcher catch up with what the analysis has read, off the path of any answer.
func (s *server) followReads() {
	if s.workspace == nil || s.workspace.Reads == s.watcher.reads || s.ended.Err() != nil {
		return
	}
	if s.watcher.reads = s.workspace.Reads; s.watcher.wake == nil {
		s.watcher.wake = make(chan struct{}, 1)
		s.tasks.Go(s.watch)
	}
	select {
	case s.watcher.wake <- struct{}{}:
	default:
	}
}

// reread brings the analysis up to date with the disk.
func (s *server) reread() {
	if s.workspace.Outdated() {
		s.workspace.Forget()
		s.announce(nil)
	}
}

func (s *server) watch() {
	notifier, err := fsnotify.NewBufferedWatcher(64)
	if err != nil {
		s.Log.Warn("other settings files are read again only when you save", zap.Error(err))
		return
	}
	defer func() { _ = notifier.Close() }()
	var relevant map[string]bool
	for {
		select {
		case <-s.ended.Done():
			return
		case <-s.watcher.wake:
		case <-notifier.Errors: // events were lost, so look at everything
		case event := <-notifier.Events:
			if name := s.Host.Absolute(event.Name); !relevant[name] && !relevant[path.Join(path.Dir(name), "*")] {
				continue
			}
		}
		for len(notifier.Events) > 0 { // one look covers them all
			<-notifier.Events
		}
		relevant = s.catchUp(notifier)
	}
}

// catchUp watches first and compares second, so that no change falls between the two.
// It returns the paths whose events matter.
func (s *server) catchUp(notifier *fsnotify.Watcher) map[string]bool {
	s.mutex.Lock()
	dependencies := s.workspace.Dependencies()
	s.mutex.Unlock()

	relevant, watched := map[string]bool{}, map[string]bool{}
	for _, name := range dependencies {
		// A file may not exist yet, nor its folder: the nearest folder that does shows them coming.
		for found := false; name != "/"; name = path.Dir(name) {
			relevant[name] = true
			folder := s.Host.Native(path.Dir(name))
			if !found && (watched[folder] || notifier.Add(folder) == nil) {
				watched[folder], found = true, true
			}
		}
	}
	for _, folder := range slices.DeleteFunc(notifier.WatchList(), func(folder string) bool { return watched[folder] }) {
		_ = notifier.Remove(folder) // it may be gone already
	}

	s.mutex.Lock()
	defer s.mutex.Unlock()
	defer func() { s.survive(recover(), "watching") }()
	if s.phase == running && s.ended.Err() == nil {
		s.reread()
		s.followReads()
	}
	return relevant
}
