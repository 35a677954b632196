package arena

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"darkchess/internal/referee/arena/process"
)

// An engine is its programs and its inputs, such as weights and settings. Nothing says which
// of its arguments are inputs and which are logs, so that is judged by their names.
var (
	programName = regexp.MustCompile(`(?i)\.(exe|jar|js|mjs|lua|pl|py|rb|sh)$`)
	inputName   = regexp.MustCompile(`(?i)weight|model|nnue|network|conf|setting|param|book|proof|` +
		`\.(bin|cfg|h5|ini|net|npy|npz|onnx|pb|pt|pth|safetensors|toml|yaml|yml)$`)
	outputName = regexp.MustCompile(`(?i)(^|[^a-z])(log|out|output|trace|save|dump|cache|hash)(s|file)?([^a-z]|$)`)
	systemPath = regexp.MustCompile(`^(/usr)?/(s?bin|lib[^/]*)/|^/nix/store/`)
)

func isProgram(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && (info.Mode()&0o111 != 0 || programName.MatchString(path))
}

// programFiles returns the files that make up a command's program: the binary,
// its first argument, and any that is executable or named like a program.
func programFiles(folder string, words []string) (paths []string) {
	for i, word := range words {
		if path := within(folder, word); i <= 1 && isFile(path) || isProgram(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// inputFiles returns the arguments that are files, and by their names or their flags' seem to be read.
func inputFiles(folder string, words []string) (paths []string) {
	for i, word := range words {
		flag := ""
		if name, value, inline := strings.Cut(word, "="); inline {
			flag, word = name, value
		} else if i > 0 && strings.HasPrefix(words[i-1], "-") && !strings.Contains(words[i-1], "=") {
			flag = words[i-1]
		}
		name, path := flag+" "+filepath.Base(word), within(folder, word)
		if (inputName.MatchString(flag) && !outputName.MatchString(flag) && filepath.Ext(word) != ".log" ||
			inputName.MatchString(name) && !outputName.MatchString(name)) && isFile(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// runningFiles returns the programs and the inputs of the processes that a command has become.
func runningFiles(running []process.Running) (programs, inputs []string) {
	for _, r := range running {
		for _, word := range r.Words {
			// An argument is judged by its name too, since on some disks every log is executable.
			if path := within(r.Folder, word); isProgram(path) && (word == r.Words[0] || !outputName.MatchString(filepath.Base(path))) {
				programs = append(programs, path)
			}
		}
		inputs = append(inputs, inputFiles(r.Folder, r.Words)...)
	}
	return programs, inputs
}

// withoutSystemFiles drops the shells and the tools that come and go in any script.
func withoutSystemFiles(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), systemPath.MatchString)
}

// checksum hashes the files, one after the other, and then the sums.
func checksum(paths []string, sums ...string) (string, error) {
	hash := sha256.New()
	for _, path := range paths {
		f, err := os.Open(path)
		if err != nil {
			return "", err
		}
		_, err = io.Copy(hash, f)
		_ = f.Close()
		if err != nil {
			return "", err
		}
	}
	hash.Write([]byte(strings.Join(sums, "")))
	return hex.EncodeToString(hash.Sum(nil)), nil
}
