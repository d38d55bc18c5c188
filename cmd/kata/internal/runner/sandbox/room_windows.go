package sandbox

import "golang.org/x/sys/windows"

// Room returns how many more bytes can be written in a folder.
func Room(dir string) (free int64, known bool) {
	var available uint64
	err := windows.GetDiskFreeSpaceEx(windows.StringToUTF16Ptr(dir), &available, nil, nil)
	return int64(available), err == nil
}
