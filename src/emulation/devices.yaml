# The devices that `--device` knows. Names, sizes and scales are those of Playwright's list.
# In a user agent, {os} is the system's version, {os_} the same with underscores, and {chrome} the browser's major version.

systems:
  iphone:
    user_agent: Mozilla/5.0 (iPhone; CPU iPhone OS {os_} like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/{os} Mobile/15E148 Safari/604.1
    platform: iPhone
    hints: {platform: iOS, mobile: true}
    handheld: true
  ipad:
    user_agent: Mozilla/5.0 (iPad; CPU OS {os_} like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/{os} Mobile/15E148 Safari/604.1
    platform: iPad
    hints: {platform: iOS, mobile: true}
    handheld: true
  android:
    user_agent: Mozilla/5.0 (Linux; Android {os}; {model}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{chrome}.0.0.0 Mobile Safari/537.36
    platform: Linux armv81
    hints: {platform: Android, mobile: true, brands: [Chromium, Google Chrome]}
    handheld: true
  android-tablet:
    user_agent: Mozilla/5.0 (Linux; Android {os}; {model}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{chrome}.0.0.0 Safari/537.36
    platform: Linux armv81
    hints: {platform: Android, brands: [Chromium, Google Chrome]}
    handheld: true
  chrome:
    user_agent: Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{chrome}.0.0.0 Safari/537.36
    platform: Win32
    hints: {platform: Windows, architecture: x86, brands: [Chromium, Google Chrome]}
  edge:
    user_agent: Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{chrome}.0.0.0 Safari/537.36 Edg/{chrome}.0.0.0
    platform: Win32
    hints: {platform: Windows, architecture: x86, brands: [Chromium, Microsoft Edge]}
  firefox:
    user_agent: Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:162.0) Gecko/20100101 Firefox/162.0
    platform: Win32
    hints: {platform: Windows, architecture: x86}
  safari:
    user_agent: Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/{os} Safari/605.1.15
    platform: MacIntel
    hints: {platform: macOS}

# A handheld also goes by its name with "landscape". Its viewport is then `landscape`, or else the usual one turned.
devices:
  iPhone SE: {system: iphone, os: '10.3.1', viewport: 320x568, scale: 2}
  iPhone SE (3rd gen): {system: iphone, os: '18.5', viewport: 375x667, scale: 2}
  iPhone X: {system: iphone, os: '11.0', viewport: 375x812, scale: 3}
  iPhone XR: {system: iphone, os: '12.0', viewport: 414x896, scale: 3}
  iPhone 11: {system: iphone, os: '12.2', viewport: 414x715, screen: 414x896, landscape: 800x364, scale: 2}
  iPhone 11 Pro: {system: iphone, os: '12.2', viewport: 375x635, screen: 375x812, landscape: 724x325, scale: 3}
  iPhone 11 Pro Max: {system: iphone, os: '12.2', viewport: 414x715, screen: 414x896, landscape: 808x364, scale: 3}
  iPhone 12: {system: iphone, os: '14.4', viewport: 390x664, screen: 390x844, landscape: 750x340, scale: 3}
  iPhone 12 Pro: {system: iphone, os: '14.4', viewport: 390x664, screen: 390x844, landscape: 750x340, scale: 3}
  iPhone 12 Pro Max: {system: iphone, os: '14.4', viewport: 428x746, screen: 428x926, landscape: 832x378, scale: 3}
  iPhone 12 Mini: {system: iphone, os: '14.4', viewport: 375x629, screen: 375x812, landscape: 712x325, scale: 3}
  iPhone 13: {system: iphone, os: '15.0', viewport: 390x664, screen: 390x844, landscape: 750x342, scale: 3}
  iPhone 13 Pro: {system: iphone, os: '15.0', viewport: 390x664, screen: 390x844, landscape: 750x342, scale: 3}
  iPhone 13 Pro Max: {system: iphone, os: '15.0', viewport: 428x746, screen: 428x926, landscape: 832x380, scale: 3}
  iPhone 13 Mini: {system: iphone, os: '15.0', viewport: 375x629, screen: 375x812, landscape: 712x327, scale: 3}
  iPhone 14: {system: iphone, os: '16.0', viewport: 390x664, screen: 390x844, landscape: 750x340, scale: 3}
  iPhone 14 Plus: {system: iphone, os: '16.0', viewport: 428x746, screen: 428x926, landscape: 832x378, scale: 3}
  iPhone 14 Pro: {system: iphone, os: '16.0', viewport: 393x660, screen: 393x852, landscape: 734x343, scale: 3}
  iPhone 14 Pro Max: {system: iphone, os: '16.0', viewport: 430x740, screen: 430x932, landscape: 814x380, scale: 3}
  iPhone 15: {system: iphone, os: '17.5', viewport: 393x659, screen: 393x852, landscape: 734x343, scale: 3}
  iPhone 15 Plus: {system: iphone, os: '17.5', viewport: 430x739, screen: 430x932, landscape: 814x380, scale: 3}
  iPhone 15 Pro: {system: iphone, os: '17.5', viewport: 393x659, screen: 393x852, landscape: 734x343, scale: 3}
  iPhone 15 Pro Max: {system: iphone, os: '17.5', viewport: 430x739, screen: 430x932, landscape: 814x380, scale: 3}
  iPhone 16: {system: iphone, os: '18.7', viewport: 393x659, screen: 393x852, landscape: 734x343, scale: 3}
  iPhone 16 Plus: {system: iphone, os: '18.7', viewport: 430x739, screen: 430x932, landscape: 814x380, scale: 3}
  iPhone 16 Pro: {system: iphone, os: '18.7', viewport: 402x681, screen: 402x874, landscape: 756x352, scale: 3}
  iPhone 16 Pro Max: {system: iphone, os: '18.7', viewport: 440x763, screen: 440x956, landscape: 838x390, scale: 3}
  iPhone 16e: {system: iphone, os: '18.7', viewport: 390x651, screen: 390x844, landscape: 726x340, scale: 3}
  iPhone 17: {system: iphone, os: '18.7', viewport: 402x681, screen: 402x874, landscape: 756x352, scale: 3}
  iPhone Air: {system: iphone, os: '18.7', viewport: 420x719, screen: 420x912, landscape: 794x370, scale: 3}
  iPhone 17 Pro: {system: iphone, os: '18.7', viewport: 402x681, screen: 402x874, landscape: 756x352, scale: 3}
  iPhone 17 Pro Max: {system: iphone, os: '18.7', viewport: 440x763, screen: 440x956, landscape: 838x390, scale: 3}
  iPhone 17e: {system: iphone, os: '18.7', viewport: 390x651, screen: 390x844, landscape: 726x340, scale: 3}
  iPad (gen 7): {system: ipad, os: '12.2', viewport: 810x1080, scale: 2}
  iPad (gen 11): {system: ipad, os: '18.5', viewport: 656x944, scale: 2.5}
  iPad Mini: {system: ipad, os: '12.2', viewport: 768x1024, scale: 2}
  iPad Pro 11: {system: ipad, os: '12.2', viewport: 834x1194, scale: 2}
  Pixel 5: {system: android, os: '11', model: Pixel 5, viewport: 393x727, screen: 393x851, landscape: 802x293, scale: 2.75}
  Pixel 6: {system: android, os: '12', model: Pixel 6, viewport: 412x839, screen: 412x915, landscape: 863x360, scale: 2.625}
  Pixel 6 Pro: {system: android, os: '12', model: Pixel 6 Pro, viewport: 412x816, screen: 412x892, landscape: 840x360, scale: 3.5}
  Pixel 6a: {system: android, os: '12', model: Pixel 6a, viewport: 412x839, screen: 412x915, landscape: 863x360, scale: 2.625}
  Pixel 7: {system: android, os: '14', model: Pixel 7, viewport: 412x839, screen: 412x915, landscape: 863x360, scale: 2.625}
  Pixel 7 Pro: {system: android, os: '13', model: Pixel 7 Pro, viewport: 412x816, screen: 412x892, landscape: 840x360, scale: 3.5}
  Pixel 7a: {system: android, os: '13', model: Pixel 7a, viewport: 412x839, screen: 412x915, landscape: 863x360, scale: 2.625}
  Pixel 8: {system: android, os: '14', model: Pixel 8, viewport: 412x839, screen: 412x915, landscape: 863x360, scale: 2.625}
  Pixel 8 Pro: {system: android, os: '14', model: Pixel 8 Pro, viewport: 448x921, screen: 448x997, landscape: 945x396, scale: 3}
  Pixel 8a: {system: android, os: '14', model: Pixel 8a, viewport: 412x839, screen: 412x915, landscape: 863x360, scale: 2.625}
  Pixel 9: {system: android, os: '14', model: Pixel 9, viewport: 360x732, screen: 360x808, landscape: 756x308, scale: 3}
  Pixel 9 Pro: {system: android, os: '14', model: Pixel 9 Pro, viewport: 427x876, screen: 427x952, landscape: 900x375, scale: 3}
  Pixel 9 Pro XL: {system: android, os: '14', model: Pixel 9 Pro XL, viewport: 448x921, screen: 448x997, landscape: 945x396, scale: 3}
  Pixel 10: {system: android, os: '16', model: Pixel 10, viewport: 360x732, screen: 360x808, landscape: 756x308, scale: 3}
  Pixel 10 Pro: {system: android, os: '16', model: Pixel 10 Pro, viewport: 427x876, screen: 427x952, landscape: 900x375, scale: 3}
  Pixel 10 Pro XL: {system: android, os: '16', model: Pixel 10 Pro XL, viewport: 448x921, screen: 448x997, landscape: 945x396, scale: 3}
  Galaxy S8: {system: android, os: '7.0', model: SM-G950U, viewport: 360x740, scale: 3}
  Galaxy S9+: {system: android, os: '8.0.0', model: SM-G965U, viewport: 320x658, scale: 4.5}
  Galaxy S24: {system: android, os: '14', model: SM-S921U, viewport: 360x780, scale: 3}
  Galaxy A55: {system: android, os: '14', model: SM-A556B, viewport: 480x1040, scale: 2.25}
  Galaxy Tab S4: {system: android-tablet, os: '8.1.0', model: SM-T837A, viewport: 712x1138, scale: 2.25}
  Galaxy Tab S9: {system: android-tablet, os: '14', model: SM-X710, viewport: 640x1024, scale: 2.5}
  Galaxy Z Fold 6: {system: android, os: '10', model: SM-F956U, viewport: 928x1004, screen: 928x1080, landscape: 1028x876, scale: 2}
  Galaxy Z Fold 7: {system: android, os: '10', model: SM-F966U, viewport: 984x1016, screen: 984x1092, landscape: 1040x932, scale: 2}
  Galaxy Z Flip 6: {system: android, os: '10', model: SM-F741U, viewport: 360x804, screen: 360x880, landscape: 828x308, scale: 3}
  Galaxy Z Flip 7: {system: android, os: '10', model: SM-F761U, viewport: 360x764, screen: 360x840, landscape: 788x308, scale: 3}
  Desktop Chrome HiDPI: {system: chrome, os: '10.0', viewport: 1280x720, screen: 1792x1120, scale: 2}
  Desktop Edge HiDPI: {system: edge, os: '10.0', viewport: 1280x720, screen: 1792x1120, scale: 2}
  Desktop Firefox HiDPI: {system: firefox, os: '10.0', viewport: 1280x720, screen: 1792x1120, scale: 2}
  Desktop Safari: {system: safari, os: '26.0', viewport: 1280x720, screen: 1792x1120, scale: 2}
  Desktop Chrome: {system: chrome, os: '10.0', viewport: 1280x720, screen: 1920x1080, scale: 1}
  Desktop Edge: {system: edge, os: '10.0', viewport: 1280x720, screen: 1920x1080, scale: 1}
  Desktop Firefox: {system: firefox, os: '10.0', viewport: 1280x720, screen: 1920x1080, scale: 1}
