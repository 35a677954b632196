package arena

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"
)

// watch remembers an engine as it was first seen. Each game starts it afresh, so
// after any change the run's results would mix two engines. Its games share it.
type watch struct {
	mutex sync.Mutex
	files map[string]*watchedFile
	// first has what each command line became when it was first started.
	first map[string]sighting
}

type watchedFile struct {
	info os.FileInfo
	sum  string
	// named is set for a file of the command itself. Any other may be a wrapper's temporary one.
	named bool
}

// sighting is what an engine showed of itself when it was started.
type sighting struct {
	// version tells of a bundled engine's weights, tables and settings file.
	version string
	// sums has the checksums of the files that it ran and was given, by their paths.
	sums map[string]string
}

func newWatch() *watch {
	return &watch{files: map[string]*watchedFile{}, first: map[string]sighting{}}
}

// add begins to watch the files that are new, and returns each one's first checksum.
// A file that cannot be read is left out.
func (w *watch) add(paths []string, named bool) (sums map[string]string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	sums = map[string]string{}
	for _, path := range paths {
		if w.files[path] == nil {
			info, statErr := os.Stat(path)
			sum, err := checksum([]string{path})
			if statErr != nil || err != nil {
				continue
			}
			w.files[path] = &watchedFile{info, sum, named}
		}
		sums[path] = w.files[path].sum
	}
	return sums
}

// checkFiles fails if a file holds other bytes than it did. It reads only those that were touched.
func (w *watch) checkFiles() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, path := range slices.Sorted(maps.Keys(w.files)) {
		file := w.files[path]
		info, err := os.Stat(path)
		if err == nil && os.SameFile(info, file.info) && info.Size() == file.info.Size() && info.ModTime().Equal(file.info.ModTime()) {
			continue
		}
		switch sum, err := checksum([]string{path}); {
		case err != nil && !file.named:
			delete(w.files, path)
		case err != nil:
			return err
		case sum != file.sum && isProgram(path):
			return fmt.Errorf("%s was rebuilt", path)
		case sum != file.sum:
			return fmt.Errorf("%s was rewritten", path)
		default:
			file.info = info
		}
	}
	return nil
}

// compare fails if a command line has become something else than at its first start.
func (w *watch) compare(words []string, now sighting) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	key := fmt.Sprintf("%q", words)
	first, seen := w.first[key]
	if !seen {
		w.first[key] = now
		return nil
	}
	if now.version != first.version {
		return fmt.Errorf("its version, which tells of its weights, tables and settings file, was %q and is now %q", first.version, now.version)
	}
	// A wrapper's helper may come or go, so it takes one file in another's place.
	if gone, come := first.notIn(now), now.notIn(first); gone != "" && come != "" {
		return fmt.Errorf("it now runs with %s, which differs from the earlier %s", come, gone)
	}
	return nil
}

// notIn returns a file whose bytes the other sighting lacks, or "".
func (s sighting) notIn(other sighting) string {
	sums := slices.Collect(maps.Values(other.sums))
	for _, path := range slices.Sorted(maps.Keys(s.sums)) {
		if !slices.Contains(sums, s.sums[path]) {
			return path
		}
	}
	return ""
}
