BOX OF FORTUNE ACCOUNT 1 f20bbb74
{"keys":[],"password":"$argon2id$v=19$m=19456,t=2,p=1$nZKAV5c0A163/MwefrnECQ$yAH5n4ak1eTnDrmZaQcw8D//LYDVI6HZSZPAcFwX5z0","sysop":false,"banned":false,"since":"2027-01-04"}
